package dev.linden.internal.programs.machine;

/** Where a node is in the source, and what is in scope there. */
public record Place(Code code, int line, int column, Scope scope) {}
