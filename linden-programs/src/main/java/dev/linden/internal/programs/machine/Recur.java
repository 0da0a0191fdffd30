package dev.linden.internal.programs.machine;

import org.jspecify.annotations.Nullable;

/** Binds the variables of a loop or a function anew, and goes back to its start. */
public final class Recur extends Node {

  /** Where a {@code recur} goes. The compiler sets the body once it has one. */
  public static final class Target {
    private final int firstSlot;
    private final int count;
    private @Nullable Node body;

    public Target(int firstSlot, int count) {
      this.firstSlot = firstSlot;
      this.count = count;
    }

    public int count() {
      return count;
    }

    public Node leadsTo(Node start) {
      body = start;
      return start;
    }
  }

  private final Target target;
  private final Expression[] arguments;

  public Recur(Place place, Target target, Expression[] arguments) {
    super(place, arguments);
    this.target = target;
    this.arguments = arguments;
  }

  @Override
  @Nullable Node step(Machine machine, @Nullable Object[] slots) {
    if (arguments.length == 2) {
      Object first = arguments[0].value(machine, slots);
      slots[target.firstSlot + 1] = arguments[1].value(machine, slots);
      slots[target.firstSlot] = first;
    } else {
      @Nullable Object[] values = Expression.values(arguments, machine, slots);
      System.arraycopy(values, 0, slots, target.firstSlot, values.length);
    }
    return target.body;
  }
}
