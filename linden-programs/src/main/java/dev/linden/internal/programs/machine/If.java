package dev.linden.internal.programs.machine;

import dev.linden.internal.programs.value.Expect;
import org.jspecify.annotations.Nullable;

/** Chooses a branch. */
public final class If extends Node {

  private final Expression test;
  private final Node then;
  private final Node otherwise;

  private If(Place place, Expression test, Node then, Node otherwise) {
    super(place, test);
    this.test = test;
    this.then = then;
    this.otherwise = otherwise;
  }

  /** An expression, if both branches are. */
  public static Node of(Place place, Expression test, Node then, Node otherwise) {
    if (then instanceof Expression yes && otherwise instanceof Expression no) {
      return new Expression(place, test, yes, no) {
        @Override
        @Nullable Object value(Machine machine, @Nullable Object[] slots) {
          return (Expect.isTrue(test.value(machine, slots)) ? yes : no).value(machine, slots);
        }
      };
    }
    return new If(place, test, then, otherwise);
  }

  @Override
  Node step(Machine machine, @Nullable Object[] slots) {
    return Expect.isTrue(test.value(machine, slots)) ? then : otherwise;
  }
}
