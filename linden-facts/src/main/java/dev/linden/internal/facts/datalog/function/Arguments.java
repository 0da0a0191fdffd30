package dev.linden.internal.facts.datalog.function;

import dev.linden.Symbol;
import dev.linden.facts.QueryLimitException;
import dev.linden.internal.facts.edn.EdnPrinter;
import dev.linden.internal.facts.edn.Name;
import dev.linden.internal.facts.edn.Tagged;
import dev.linden.internal.facts.source.Lookups;
import dev.linden.internal.value.Limits;
import dev.linden.internal.value.Order;
import dev.linden.internal.value.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Checks values on their way into a query or a function. */
public final class Arguments {

  /** The most characters or items that a function may make at once. */
  private static final int MAX_LENGTH = 1 << 20;

  private Arguments() {}

  /** A value made of a Java object or of EDN. Unlike a tag's, it may hold sets and any keys. */
  public static @Nullable Object value(@Nullable Object object) {
    return value(object, 0);
  }

  private static @Nullable Object value(@Nullable Object object, int depth) {
    Limits.depth(depth);
    if (object instanceof Long || object instanceof String || object instanceof Symbol) {
      return object;
    } else if (object instanceof Object[] array) {
      return value(Arrays.asList(array), depth);
    } else if (object instanceof Collection<?> items) {
      List<@Nullable Object> values = new ArrayList<>(items.size());
      items.forEach(item -> values.add(value(item, depth + 1)));
      return object instanceof Set ? set(values) : Collections.unmodifiableList(values);
    } else if (object instanceof Map<?, ?> map) {
      Map<@Nullable Object, @Nullable Object> values = new TreeMap<>(Order::compare);
      map.forEach((key, item) -> values.put(value(key, depth + 1), value(item, depth + 1)));
      return Collections.unmodifiableMap(values);
    } else if (object instanceof Name || object instanceof Tagged) {
      throw new IllegalArgumentException(
          EdnPrinter.brief(object)
              + " cannot be a value or be inside one: write text as \"text\", and a keyword as :name");
    }
    try {
      return Values.of(object);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "this "
              + Objects.requireNonNull(object).getClass().getSimpleName()
              + " is not a value: use a string, a finite number of up to 1000 digits, a boolean, instant, symbol, bytes or collection",
          e);
    }
  }

  /** Sorted, so that it goes by the one equality of values. */
  static Set<@Nullable Object> set(Collection<?> items) {
    Set<@Nullable Object> set = new TreeSet<>(Order::compare);
    set.addAll(items);
    return Collections.unmodifiableSet(set);
  }

  static Number number(@Nullable Object value) {
    return as(Number.class, "a number", value);
  }

  static long whole(@Nullable Object value) {
    return as(Long.class, "a whole number", value);
  }

  static String text(@Nullable Object value) {
    return as(String.class, "a string", value);
  }

  public static List<?> tuple(@Nullable Object value) {
    return as(List.class, "a vector", value);
  }

  /** Nil has no items, and a map's are its pairs. */
  public static Collection<?> items(@Nullable Object value) {
    if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(entry -> Arrays.asList(entry.getKey(), entry.getValue()))
          .toList();
    }
    return value == null ? List.of() : as(Collection.class, "a collection", value);
  }

  static <T> T as(Class<T> type, String wanted, @Nullable Object value) {
    if (!type.isInstance(value)) {
      throw new IllegalArgumentException(
          wanted
              + " was expected, but this is "
              + (value instanceof Lookups ? "a source" : EdnPrinter.brief(value)));
    }
    return type.cast(value);
  }

  static void length(double length) {
    if (length > MAX_LENGTH) {
      throw new QueryLimitException(
          QueryLimitException.Kind.MEMORY,
          "the query was stopped at the memory limit for one value, of "
              + MAX_LENGTH
              + " characters or items");
    }
  }
}
