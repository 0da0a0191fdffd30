package dev.linden.internal.facts.datalog.function;

import dev.linden.internal.value.Order;
import dev.linden.internal.value.Type;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The comparisons. As in templates, values of different types are neither less nor greater. */
public enum Sign {
  LESS("<"),
  AT_MOST("<="),
  GREATER(">"),
  AT_LEAST(">="),
  EQUAL("=", "=="),
  UNEQUAL("!=", "not=");

  private static final Map<String, Sign> BY_NAME = new HashMap<>();

  static {
    for (Sign sign : values()) {
      BY_NAME.put(sign.name, sign);
      BY_NAME.put(sign.alias, sign);
    }
  }

  private final String name;
  private final String alias;

  Sign(String name) {
    this(name, name);
  }

  Sign(String name, String alias) {
    this.name = name;
    this.alias = alias;
  }

  public static @Nullable Sign named(String name) {
    return BY_NAME.get(name);
  }

  public boolean holds(@Nullable Object a, @Nullable Object b) {
    if (!isOrdering()) {
      return Order.equal(a, b) == (this == EQUAL);
    } else if (a == null || Type.of(a) != Type.of(b)) {
      return false;
    }
    int order = Order.compare(a, b);
    return order == 0 ? isInclusive() : (order < 0) == isUpperBound();
  }

  public boolean isOrdering() {
    return this != EQUAL && this != UNEQUAL;
  }

  public boolean isInclusive() {
    return this == AT_MOST || this == AT_LEAST;
  }

  /** Whether its second argument is an upper bound of its first. */
  public boolean isUpperBound() {
    return this == LESS || this == AT_MOST;
  }

  static void addTo(Map<String, Operator> all) {
    BY_NAME.forEach((name, sign) -> all.put(name, new Operator(2, Operator.ANY, sign::holdsAlong)));
  }

  private boolean holdsAlong(@Nullable Object[] values) {
    return this == UNEQUAL
        ? !EQUAL.holdsAlong(values)
        : IntStream.range(1, values.length).allMatch(i -> holds(values[i - 1], values[i]));
  }
}
