package dev.linden.internal.facts.datalog.function;

import dev.linden.internal.value.Order;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Exact arithmetic: nothing overflows, and only a quotient or a root is ever rounded. */
public final class Arithmetic {

  private static final int ROUNDED_DIGITS = 16;

  private Arithmetic() {}

  static void addTo(Map<String, Operator> all) {
    all.put("+", folding(0, 0L, Arithmetic::add));
    all.put("-", folding(1, 0L, Arithmetic::subtract));
    all.put("*", folding(0, 1L, Arithmetic::multiply));
    all.put(
        "/", folding(1, 1L, (a, b) -> isWhole(a) && isWhole(b) ? quotient(a, b) : divide(a, b)));
    all.put("quot", binary(Arithmetic::quotient));
    all.put("rem", binary(Arithmetic::remainder));
    all.put("mod", binary(Arithmetic::modulus));
    all.put("inc", unary(a -> add(a, 1L)));
    all.put("dec", unary(a -> subtract(a, 1L)));
    all.put("abs", unary(a -> signum(a) < 0 ? subtract(0L, a) : a));
    all.put("long", unary(a -> quotient(a, 1L)));
    all.put("double", unary(a -> isWhole(a) ? Order.decimal(a).setScale(1) : a));
    all.put("zero?", unary(a -> signum(a) == 0));
    all.put("pos?", unary(a -> signum(a) > 0));
    all.put("neg?", unary(a -> signum(a) < 0));
    all.put("even?", unary(a -> signum(remainder(a, 2L)) == 0));
    all.put("odd?", unary(a -> Order.equal(modulus(a, 2L), 1L)));
  }

  private static Operator unary(Function<Number, Object> body) {
    return Operator.unary(a -> body.apply(Arguments.number(a)));
  }

  private static Operator binary(BinaryOperator<Number> body) {
    return Operator.binary((a, b) -> body.apply(Arguments.number(a), Arguments.number(b)));
  }

  /** A lone argument is applied to the identity, so that {@code (- 3)} is -3. */
  private static Operator folding(int fewest, Number identity, BinaryOperator<Number> body) {
    return new Operator(
        fewest,
        Operator.ANY,
        arguments -> {
          Number result = arguments.length > 1 ? Arguments.number(arguments[0]) : identity;
          for (int i = arguments.length > 1 ? 1 : 0; i < arguments.length; i++) {
            result = body.apply(result, Arguments.number(arguments[i]));
          }
          return result;
        });
  }

  public static Number add(Number a, Number b) {
    return isSmall(a) && isSmall(b)
        ? (Number) (a.longValue() + b.longValue())
        : number(Order.decimal(a).add(Order.decimal(b)));
  }

  public static Number subtract(Number a, Number b) {
    return isSmall(a) && isSmall(b)
        ? (Number) (a.longValue() - b.longValue())
        : number(Order.decimal(a).subtract(Order.decimal(b)));
  }

  public static Number multiply(Number a, Number b) {
    return a instanceof Long x && b instanceof Long y && Math.multiplyHigh(x, y) == (x * y) >> 63
        ? (Number) (x * y)
        : number(Order.decimal(a).multiply(Order.decimal(b)));
  }

  /** Always a decimal. It is rounded to 16 digits, or to as many as the dividend has. */
  public static Number divide(Number a, Number b) {
    BigDecimal dividend = Order.decimal(a);
    return fraction(dividend.divide(Order.decimal(divisor(b)), rounding(dividend)));
  }

  public static Number root(Number a) {
    return fraction(Order.decimal(a).sqrt(MathContext.DECIMAL64));
  }

  private static MathContext rounding(BigDecimal number) {
    return new MathContext(Math.max(ROUNDED_DIGITS, number.precision()), RoundingMode.HALF_EVEN);
  }

  private static Number fraction(BigDecimal number) {
    return number(number.scale() > 0 ? number : number.setScale(1));
  }

  public static Number quotient(Number a, Number b) {
    return isSmall(a) && isSmall(b)
        ? (Number) (a.longValue() / divisor(b).longValue())
        : number(Order.decimal(a).divide(Order.decimal(divisor(b)), 0, RoundingMode.DOWN));
  }

  public static Number remainder(Number a, Number b) {
    return a instanceof Long x && b instanceof Long
        ? (Number) (x % divisor(b).longValue())
        : subtract(a, multiply(quotient(a, b), b));
  }

  public static Number modulus(Number a, Number b) {
    Number remainder = remainder(a, b);
    return signum(remainder) * signum(b) < 0 ? add(remainder, b) : remainder;
  }

  private static Number divisor(Number number) {
    if (signum(number) == 0) {
      throw new IllegalArgumentException("it divides by zero");
    }
    return number;
  }

  private static int signum(Number number) {
    return number instanceof Long whole ? Long.signum(whole) : Order.decimal(number).signum();
  }

  static boolean isWhole(@Nullable Object value) {
    return value instanceof Long || value instanceof BigInteger;
  }

  /** Whether the sum of two such fits in a long. */
  private static boolean isSmall(Number number) {
    return number instanceof Long whole && whole >> 62 == whole >> 63;
  }

  private static Number number(BigDecimal result) {
    return Arguments.number(Arguments.value(result));
  }
}
