package dev.linden.internal.facts.transact;

import dev.linden.Bytes;
import dev.linden.Symbol;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Roughly how many bytes a value takes when it is stored. */
public final class Weight {

  private Weight() {}

  public static long of(@Nullable Object value) {
    if (value instanceof String || value instanceof Symbol) {
      return value.toString().length();
    } else if (value instanceof Bytes bytes) {
      return bytes.toArray().length;
    } else if (value instanceof Collection<?> items) {
      return items.stream().mapToLong(item -> 1 + of(item)).sum();
    }
    return value instanceof Map<?, ?> map ? of(map.keySet()) + of(map.values()) : Long.BYTES;
  }
}
