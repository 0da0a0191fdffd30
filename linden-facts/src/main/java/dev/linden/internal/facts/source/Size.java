package dev.linden.internal.facts.source;

import dev.linden.Bytes;
import dev.linden.Symbol;
import dev.linden.facts.QueryLimitException;
import dev.linden.internal.value.Order;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Estimates the bytes that a value keeps alive, as though it shared none of them. */
public final class Size {

  /** Comparing and printing recur once for each level. */
  private static final int MAX_DEPTH = 450;

  private Size() {}

  public static long of(@Nullable Object value) {
    return value instanceof Long
        ? 28
        : value instanceof String text ? 44 + 2L * text.length() : of(value, 0);
  }

  private static long of(@Nullable Object value, int depth) {
    if (depth > MAX_DEPTH) {
      throw new QueryLimitException(
          QueryLimitException.Kind.MEMORY,
          "the query made a value nested over the limit of " + MAX_DEPTH + " levels");
    } else if (value instanceof Long || value instanceof String) {
      return of(value);
    } else if (value instanceof Symbol keyword) {
      return 16 + of(keyword.name());
    } else if (value instanceof Bytes bytes) {
      return 36L + bytes.length();
    } else if (value instanceof Number number) {
      return 96L + Order.decimal(number).precision() / 2;
    } else if (value instanceof Map<?, ?> map) {
      return of(map.keySet(), depth) + of(map.values(), depth);
    } else if (value instanceof Collection<?> items) {
      long size = 64 + (value instanceof List ? 0 : 48L * items.size());
      for (Object item : items) {
        size += of(item, depth + 1);
      }
      return size;
    }
    return 28;
  }
}
