package dev.linden.internal.store;

/** Names an entry of a log. */
public record LogKey(String name, long number) {}
