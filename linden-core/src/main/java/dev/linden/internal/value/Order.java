package dev.linden.internal.value;

import dev.linden.Bytes;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The one order of values, and so their equality: by {@link Type}, then by content. */
public final class Order {

  private Order() {}

  public static boolean equal(@Nullable Object a, @Nullable Object b) {
    return a instanceof String ? a.equals(b) : compare(a, b) == 0;
  }

  /** Numbers go by value, text by code point, and objects by their entries in order of key. */
  public static int compare(@Nullable Object a, @Nullable Object b) {
    Type type = Type.of(a);
    if (a == null || b == null || type != Type.of(b)) {
      return type.compareTo(Type.of(b));
    }
    return switch (type) {
      case NULL -> 0;
      case BOOLEAN -> Boolean.compare((Boolean) a, (Boolean) b);
      case NUMBER ->
          a instanceof Long x && b instanceof Long y
              ? Long.compare(x, y)
              : decimal(a).compareTo(decimal(b));
      case STRING, SYMBOL ->
          Arrays.compare(a.toString().codePoints().toArray(), b.toString().codePoints().toArray());
      case BYTES -> ((Bytes) a).compareTo((Bytes) b);
      case INSTANT -> ((Instant) a).compareTo((Instant) b);
      case ARRAY ->
          Arrays.compare(((List<?>) a).toArray(), ((List<?>) b).toArray(), Order::compare);
      case OBJECT -> compare(entries((Map<?, ?>) a), entries((Map<?, ?>) b));
    };
  }

  /** An object's keys and values, alternating, in order of key. */
  public static List<@Nullable Object> entries(Map<?, ?> object) {
    List<@Nullable Object> entries = new ArrayList<>();
    for (Object key : object.keySet().stream().sorted(Order::compare).toList()) {
      entries.add(key);
      entries.add(object.get(key));
    }
    return entries;
  }

  public static BigDecimal decimal(Object number) {
    return number instanceof BigDecimal decimal
        ? decimal
        : number instanceof BigInteger integer
            ? new BigDecimal(integer)
            : BigDecimal.valueOf((Long) number);
  }
}
