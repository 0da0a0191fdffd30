package dev.linden.internal.facts.space;

import dev.linden.Symbol;
import dev.linden.internal.value.Order;
import dev.linden.internal.value.Type;
import java.util.NavigableSet;
import org.jspecify.annotations.Nullable;

/**
 * What a query asks of one attribute of a tuple or a step: that it has a value, and perhaps which.
 * It may let through more than the query would, and never less.
 *
 * @param among if given, in the order of values
 * @param low inclusive, and only for values of its own type; as is {@code high}
 */
record Requirement(
    Symbol attribute,
    @Nullable NavigableSet<Object> among,
    @Nullable Object low,
    @Nullable Object high) {

  boolean accepts(@Nullable Object value) {
    return value != null
        && (among == null || among.contains(value))
        && (Type.of(low) != Type.of(value) || Order.compare(value, low) >= 0)
        && (Type.of(high) != Type.of(value) || Order.compare(value, high) <= 0);
  }

  /** A guess at how much it narrows. */
  int strength() {
    if (among != null) {
      return attribute.equals(Vocabulary.ID) ? 1_000 : 10;
    }
    return low != null || high != null ? 3 : 0;
  }
}
