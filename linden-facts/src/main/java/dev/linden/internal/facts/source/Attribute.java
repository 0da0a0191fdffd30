package dev.linden.internal.facts.source;

import dev.linden.Symbol;

/**
 * What a source knows of an attribute, declared or inferred from its first use.
 *
 * @param many whether an entity may have several values at once
 * @param ref whether its values are entities of the same source
 * @param unique whether a value names at most one entity at once
 * @param component whether the entities that it refers to are parts of their owner
 */
public record Attribute(Symbol name, boolean many, boolean ref, boolean unique, boolean component) {

  /** {@code :movie/cast} for {@code :movie/_cast}; any other name is given back. */
  public static Symbol forward(Symbol key) {
    String name = key.name();
    int start = name.indexOf('/') + 1;
    return name.startsWith("_", start)
        ? new Symbol(name.substring(0, start) + name.substring(start + 1))
        : key;
  }
}
