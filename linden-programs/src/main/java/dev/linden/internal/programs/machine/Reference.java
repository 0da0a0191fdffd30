package dev.linden.internal.programs.machine;

import org.jspecify.annotations.Nullable;

/** An expression that only fetches, and gives the same whenever it is evaluated in its scope. */
public abstract class Reference extends Expression {

  Reference(Place place) {
    super(place);
  }

  /** A literal, or a function of the library. */
  public static final class Constant extends Reference {
    private final @Nullable Object value;

    public Constant(Place place, @Nullable Object value) {
      super(place);
      this.value = value;
    }

    public @Nullable Object value() {
      return value;
    }

    @Override
    @Nullable Object value(Machine machine, @Nullable Object[] slots) {
      return value;
    }
  }

  /** A variable of the running function. */
  public static final class Local extends Reference {
    private final int slot;

    public Local(Place place, int slot) {
      super(place);
      this.slot = slot;
    }

    @Override
    @Nullable Object value(Machine machine, @Nullable Object[] slots) {
      return slots[slot];
    }
  }

  /** A variable of an enclosing function, which the closure has a copy of. */
  public static final class Captured extends Reference {
    private final int index;

    public Captured(Place place, int index) {
      super(place);
      this.index = index;
    }

    @Override
    @Nullable Object value(Machine machine, @Nullable Object[] slots) {
      return Closure.running(slots).captured[index];
    }
  }

  /** The running function by its name, or another of its {@code letfn}. So no value has a cycle. */
  public static final class Sibling extends Reference {
    private final Lambda lambda;

    public Sibling(Place place, Lambda lambda) {
      super(place);
      this.lambda = lambda;
    }

    @Override
    Object value(Machine machine, @Nullable Object[] slots) {
      Closure running = Closure.running(slots);
      return running.lambda == lambda ? running : new Closure(lambda, running.captured);
    }
  }
}
