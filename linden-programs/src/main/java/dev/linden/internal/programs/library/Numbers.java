package dev.linden.internal.programs.library;

import static java.util.Objects.requireNonNull;

import dev.linden.internal.facts.datalog.function.Arithmetic;
import dev.linden.internal.facts.datalog.function.Operator;
import dev.linden.internal.programs.machine.Builtin;
import dev.linden.internal.value.Order;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Datalog's arithmetic and comparisons, with a short way for whole numbers that fit a long. */
final class Numbers {

  private Numbers() {}

  static void addTo(Definitions library) {
    quick(library, "+", Arithmetic::add);
    quick(library, "-", Arithmetic::subtract);
    quick(library, "*", Arithmetic::multiply);
    quick(library, "quot", Arithmetic::quotient);
    quick(library, "rem", Arithmetic::remainder);
    quick(library, "mod", Arithmetic::modulus);
    quick(library, "<", (x, y) -> x < y);
    quick(library, "<=", (x, y) -> x <= y);
    quick(library, ">", (x, y) -> x > y);
    quick(library, ">=", (x, y) -> x >= y);
    unary(library, "inc", x -> Arithmetic.add(x, 1L));
    unary(library, "dec", x -> Arithmetic.subtract(x, 1L));
    unary(library, "zero?", x -> x == 0);
    unary(library, "pos?", x -> x > 0);
    unary(library, "neg?", x -> x < 0);
    unary(library, "even?", x -> x % 2 == 0);
    unary(library, "odd?", x -> x % 2 != 0);
    Builtin.Any divide = Shared.metered("/");
    Builtin.Any remainder = Shared.metered("rem");
    // Datalog's drops the remainder of whole numbers, as Datomic's does. Clojure's does not.
    Builtin.Two exact =
        (x, y, fuel) -> {
          Object[] both = {x, y};
          return Order.equal(remainder.apply(both, fuel), 0L)
              ? divide.apply(both, fuel)
              : Arithmetic.divide((Number) requireNonNull(x), (Number) requireNonNull(y));
        };
    library.folding("/", exact);
    library.one(
        "sqrt",
        (x, fuel) -> {
          fuel.spend(200);
          return Arithmetic.root((Number) requireNonNull(divide.apply(new Object[] {x, 1L}, fuel)));
        });
    library.alias("int", "long");
  }

  private static void quick(
      Definitions library, String name, BiFunction<Long, Long, Object> quick) {
    Operator operator = Shared.operator(name);
    Builtin.Any any = Shared.metered(name);
    Builtin.Two two =
        (x, y, fuel) ->
            x instanceof Long a && y instanceof Long b
                ? quick.apply(a, b)
                : any.apply(new Object[] {x, y}, fuel);
    library.add(new Builtin(name, operator.fewest(), operator.most(), any, null, two));
  }

  private static void unary(Definitions library, String name, Function<Long, Object> quick) {
    Builtin.Any any = Shared.metered(name);
    library.one(
        name,
        (x, fuel) -> x instanceof Long a ? quick.apply(a) : any.apply(new Object[] {x}, fuel));
  }
}
