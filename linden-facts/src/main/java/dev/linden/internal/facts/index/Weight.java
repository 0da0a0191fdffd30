package dev.linden.internal.facts.index;

import dev.linden.Bytes;
import dev.linden.Symbol;
import dev.linden.internal.value.Order;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Estimates of bytes on the heap, which err on the high side. */
public final class Weight {

  /** The columns of one row, without its value. */
  static final int ROW = 32;

  /** A {@link Link}, with its hash. */
  static final int LINK = 192;

  private Weight() {}

  public static long of(@Nullable Object value) {
    if (value instanceof String text) {
      return 40 + 2L * text.length();
    } else if (value instanceof Long) {
      return 24;
    } else if (value instanceof Symbol symbol) {
      return 16 + of(symbol.name());
    } else if (value instanceof Bytes bytes) {
      return 32L + bytes.length();
    } else if (value instanceof Number number) {
      return 96L + Order.decimal(number).precision() / 2;
    } else if (value instanceof Spilled) {
      return Spilled.WEIGHT;
    } else if (value instanceof Collection<?> items) {
      return 96 + items.stream().mapToLong(item -> 40 + of(item)).sum();
    } else if (value instanceof Map<?, ?> map) {
      return of(map.keySet()) + of(map.values());
    }
    return 24;
  }
}
