package dev.linden.internal.programs.machine;

import org.jspecify.annotations.Nullable;

/** A call of a built-in function that is known when the program is compiled. */
public abstract class Primitive extends Expression {

  final Builtin function;

  private Primitive(Place place, Builtin function, Expression[] arguments) {
    super(place, arguments);
    this.function = function;
  }

  public static Expression of(Place place, Builtin function, Expression[] arguments) {
    if (arguments.length == 1 && function.one != null) {
      return new Unary(place, function, function.one, arguments);
    } else if (arguments.length == 2 && function.two != null) {
      return new Binary(place, function, function.two, arguments);
    }
    return new Primitive(place, function, arguments) {
      @Override
      @Nullable Object value(Machine machine, @Nullable Object[] slots) {
        return function.call(this, values(arguments, machine, slots), machine.fuel);
      }
    };
  }

  private static final class Unary extends Primitive {
    private final Builtin.One body;
    private final Expression argument;

    Unary(Place place, Builtin function, Builtin.One body, Expression[] arguments) {
      super(place, function, arguments);
      this.body = body;
      this.argument = arguments[0];
    }

    @Override
    @Nullable Object value(Machine machine, @Nullable Object[] slots) {
      try {
        return body.apply(argument.value(machine, slots), machine.fuel);
      } catch (RuntimeException e) {
        throw function.failure(this, e);
      }
    }
  }

  private static final class Binary extends Primitive {
    private final Builtin.Two body;
    private final Expression left;
    private final Expression right;

    Binary(Place place, Builtin function, Builtin.Two body, Expression[] arguments) {
      super(place, function, arguments);
      this.body = body;
      this.left = arguments[0];
      this.right = arguments[1];
    }

    @Override
    @Nullable Object value(Machine machine, @Nullable Object[] slots) {
      try {
        return body.apply(left.value(machine, slots), right.value(machine, slots), machine.fuel);
      } catch (RuntimeException e) {
        throw function.failure(this, e);
      }
    }
  }
}
