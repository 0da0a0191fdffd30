package dev.linden.internal.programs.machine;

import org.jspecify.annotations.Nullable;

/** Reads a name that {@code def} gives, or gives it. */
public final class Global extends Expression {

  /** The value of a name whose {@code def} has not run. */
  static final Object UNDEFINED = new Object();

  private final int index;
  private final @Nullable Expression definition;

  public Global(Place place, int index) {
    super(place);
    this.index = index;
    this.definition = null;
  }

  public Global(Place place, int index, Expression definition) {
    super(place, definition);
    this.index = index;
    this.definition = definition;
  }

  @Override
  @Nullable Object value(Machine machine, @Nullable Object[] slots) {
    if (definition != null) {
      machine.globals[index] = definition.value(machine, slots);
      return null;
    }
    Object value = machine.globals[index];
    if (value == UNDEFINED) {
      throw Thrown.error(this, place().code().globals().get(index) + " is used before its def");
    }
    return value;
  }
}
