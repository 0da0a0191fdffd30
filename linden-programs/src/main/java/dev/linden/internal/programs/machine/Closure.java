package dev.linden.internal.programs.machine;

import static java.util.Objects.requireNonNull;

import dev.linden.internal.programs.value.Procedure;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A lambda, with copies of the variables that it uses from around it. */
public final class Closure implements Procedure {

  final Lambda lambda;
  final @Nullable Object[] captured;

  public Closure(Lambda lambda, @Nullable Object[] captured) {
    this.lambda = lambda;
    this.captured = captured;
  }

  static Closure running(@Nullable Object[] slots) {
    return (Closure) requireNonNull(slots[0]);
  }

  public Lambda lambda() {
    return lambda;
  }

  public List<@Nullable Object> captured() {
    return Arrays.asList(captured);
  }

  @Override
  public String name() {
    return lambda.name();
  }

  /** The expression that makes one. */
  public static final class Maker extends Expression {
    private final Lambda lambda;
    private final Expression[] captures;

    public Maker(Place place, Lambda lambda, Expression[] captures) {
      super(place, captures);
      this.lambda = lambda;
      this.captures = captures;
    }

    @Override
    Object value(Machine machine, @Nullable Object[] slots) {
      machine.fuel.makeItems(captures.length);
      return new Closure(lambda, values(captures, machine, slots));
    }
  }
}
