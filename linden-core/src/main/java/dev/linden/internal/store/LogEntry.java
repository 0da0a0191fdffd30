package dev.linden.internal.store;

import dev.linden.Bytes;

/** An entry in a named log, keyed by {@code (name, number)}. Logs are outside the ring of slots. */
public record LogEntry(String name, long number, Bytes body) {}
