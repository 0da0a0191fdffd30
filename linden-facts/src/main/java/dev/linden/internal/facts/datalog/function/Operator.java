package dev.linden.internal.facts.datalog.function;

import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A function, with how many arguments it takes. A source arrives as its {@link Lookups}. */
public record Operator(int fewest, int most, Body body) {

  public static final int ANY = Integer.MAX_VALUE;

  /** It must not keep the array, which is reused. */
  public interface Body {
    @Nullable Object apply(@Nullable Object[] arguments);
  }

  static Operator unary(Function<@Nullable Object, @Nullable Object> body) {
    return new Operator(1, 1, arguments -> body.apply(arguments[0]));
  }

  static Operator binary(BiFunction<@Nullable Object, @Nullable Object, @Nullable Object> body) {
    return new Operator(2, 2, arguments -> body.apply(arguments[0], arguments[1]));
  }

  /** Everything but nil and false. */
  public static boolean isTrue(@Nullable Object value) {
    return value instanceof Boolean truth ? truth : value != null;
  }
}
