package dev.linden.internal.value;

import dev.linden.Bytes;
import dev.linden.Symbol;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The one order of values, and so their equality: by {@link Type}, then by content. */
public final class Order {

  /** A map or a set that goes over its keys in this order, and so needs no sorting. */
  public interface Sorted {}

  private Order() {}

  public static boolean equal(@Nullable Object a, @Nullable Object b) {
    if (a instanceof Long x && b instanceof Long y) {
      return x.equals(y);
    }
    return (a instanceof String || a instanceof Symbol) ? a.equals(b) : compare(a, b) == 0;
  }

  /** Numbers go by value, text by code point, and objects by their entries in order of key. */
  public static int compare(@Nullable Object a, @Nullable Object b) {
    if (a instanceof Long x && b instanceof Long y) {
      return Long.compare(x, y);
    } else if (a instanceof String x && b instanceof String y) {
      return compareText(x, y);
    }
    return compareByType(a, b);
  }

  private static int compareByType(@Nullable Object a, @Nullable Object b) {
    Type type = Type.of(a);
    if (a == null || b == null || type != Type.of(b)) {
      return type.compareTo(Type.of(b));
    }
    return switch (type) {
      case NULL -> 0;
      case BOOLEAN -> Boolean.compare((Boolean) a, (Boolean) b);
      case NUMBER -> decimal(a).compareTo(decimal(b));
      case STRING, SYMBOL -> compareText(a.toString(), b.toString());
      case BYTES -> ((Bytes) a).compareTo((Bytes) b);
      case INSTANT -> ((Instant) a).compareTo((Instant) b);
      case ARRAY -> compareInTurn(((List<?>) a).iterator(), ((List<?>) b).iterator());
      case OBJECT -> compareInTurn(inOrder((Map<?, ?>) a), inOrder((Map<?, ?>) b));
      case SET -> compareInTurn(sorted((Set<?>) a).iterator(), sorted((Set<?>) b).iterator());
    };
  }

  /** It reads no further than the first difference. */
  private static int compareInTurn(Iterator<?> a, Iterator<?> b) {
    while (a.hasNext() && b.hasNext()) {
      Object x = a.next();
      Object y = b.next();
      int order;
      if (x instanceof Map.Entry<?, ?> left && y instanceof Map.Entry<?, ?> right) {
        order = compare(left.getKey(), right.getKey());
        order = order != 0 ? order : compare(left.getValue(), right.getValue());
      } else {
        order = compare(x, y);
      }
      if (order != 0) {
        return order;
      }
    }
    return Boolean.compare(a.hasNext(), b.hasNext());
  }

  private static int compareText(String a, String b) {
    int shorter = Math.min(a.length(), b.length());
    for (int i = 0; i < shorter; i++) {
      if (a.charAt(i) != b.charAt(i)) {
        // The difference may lie in the second half of a pair.
        int pair = i == 0 ? 0 : Integer.compare(a.codePointAt(i - 1), b.codePointAt(i - 1));
        return pair != 0 ? pair : Integer.compare(a.codePointAt(i), b.codePointAt(i));
      }
    }
    return a.length() - b.length();
  }

  /** The same for values that are {@link #equal}. It is not to be stored. */
  public static int hash(@Nullable Object value) {
    if (value instanceof String || value instanceof Long) {
      return value.hashCode();
    } else if (value instanceof Number) {
      BigDecimal number = decimal(value).stripTrailingZeros();
      return number.scale() <= 0 ? Long.hashCode(number.longValue()) : number.hashCode();
    } else if (value instanceof Collection<?> items) {
      int factor = value instanceof Set ? 1 : 0x01000193;
      int hash = 1;
      for (Object item : items) {
        hash = hash * factor + hash(item);
      }
      return hash;
    }
    return value instanceof Map<?, ?> object ? hash(entries(object)) : Objects.hashCode(value);
  }

  private static Collection<?> sorted(Set<?> members) {
    return members instanceof Sorted ? members : members.stream().sorted(Order::compare).toList();
  }

  private static Iterator<? extends Map.Entry<?, ?>> inOrder(Map<?, ?> object) {
    return object instanceof Sorted
        ? object.entrySet().iterator()
        : object.entrySet().stream().sorted((x, y) -> compare(x.getKey(), y.getKey())).iterator();
  }

  /** An object's keys and values, alternating, in order of key. */
  public static List<@Nullable Object> entries(Map<?, ?> object) {
    List<@Nullable Object> entries = new ArrayList<>();
    inOrder(object)
        .forEachRemaining(
            entry -> {
              entries.add(entry.getKey());
              entries.add(entry.getValue());
            });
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
