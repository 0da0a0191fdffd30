package dev.linden.internal.facts.space;

import dev.linden.internal.value.Order;
import java.util.Collection;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A variable or a constant of a query. It equals only itself. */
final class Term {

  /** All that it can be, if that is known before the query runs. */
  final @Nullable NavigableSet<Object> among;

  Term() {
    among = null;
  }

  Term(Collection<? extends @Nullable Object> values) {
    TreeSet<Object> sorted = new TreeSet<>(Order::compare);
    values.stream().filter(Objects::nonNull).forEach(sorted::add);
    among = sorted;
  }

  @Nullable Object only() {
    return among != null && among.size() == 1 ? among.first() : null;
  }
}
