package dev.linden.internal.store;

/** A place in the feed, in text that only its store can read. It is good on any node. */
public record Cursor(String text) {}
