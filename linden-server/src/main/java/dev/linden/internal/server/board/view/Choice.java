package dev.linden.internal.server.board.view;

/** One of a row of links or options. */
public record Choice(String label, String value, boolean chosen) {}
