package dev.linden.internal.programs.machine;

import org.jspecify.annotations.Nullable;

/**
 * A node that calls no closure and has no effect. It cannot suspend, so it is evaluated directly,
 * on Java's stack, to a depth that the compiler bounds.
 */
public abstract class Expression extends Node {

  Expression(Place place, Node... parts) {
    super(place, parts);
  }

  abstract @Nullable Object value(Machine machine, @Nullable Object[] slots);

  @Override
  final @Nullable Node step(Machine machine, @Nullable Object[] slots) {
    return machine.give(value(machine, slots));
  }

  static @Nullable Object[] values(Expression[] parts, Machine machine, @Nullable Object[] slots) {
    @Nullable Object[] values = new Object[parts.length];
    for (int i = 0; i < parts.length; i++) {
      values[i] = parts[i].value(machine, slots);
    }
    return values;
  }
}
