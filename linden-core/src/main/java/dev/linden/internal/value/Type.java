package dev.linden.internal.value;

import dev.linden.Bytes;
import dev.linden.Symbol;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The types of value, in the order that they sort in. */
public enum Type {
  NULL,
  BOOLEAN,
  NUMBER,
  STRING,
  SYMBOL,
  BYTES,
  INSTANT,
  ARRAY,
  OBJECT,
  /** Only queries have sets. Among tags, a set becomes an array. */
  SET;

  /** The type of a value that {@link Values#of} returned. */
  public static Type of(@Nullable Object value) {
    if (value instanceof String) {
      return STRING;
    } else if (value instanceof Number) {
      return NUMBER;
    } else if (value == null) {
      return NULL;
    } else if (value instanceof Boolean) {
      return BOOLEAN;
    } else if (value instanceof Symbol) {
      return SYMBOL;
    } else if (value instanceof Bytes) {
      return BYTES;
    } else if (value instanceof Instant) {
      return INSTANT;
    }
    return value instanceof List ? ARRAY : value instanceof Set ? SET : OBJECT;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
