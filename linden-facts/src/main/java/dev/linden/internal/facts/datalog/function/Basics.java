package dev.linden.internal.facts.datalog.function;

import dev.linden.Symbol;
import dev.linden.facts.Datom;
import dev.linden.internal.value.Order;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Functions of collections, of truth, and of any value. */
final class Basics {

  private Basics() {}

  static void addTo(Map<String, Operator> all) {
    for (String name : List.of("ground", "identity", "untuple")) {
      all.put(name, Operator.unary(value -> value));
    }
    for (String name : List.of("tuple", "vector", "list")) {
      all.put(name, new Operator(0, Operator.ANY, items -> Arrays.stream(items).toList()));
    }
    all.put("set", Operator.unary(items -> Arguments.set(Arguments.items(items))));
    all.put("count", Operator.unary(Basics::count));
    all.put("empty?", Operator.unary(value -> count(value) == 0));
    all.put("first", Operator.unary(items -> get(new ArrayList<>(Arguments.items(items)), 0L)));
    all.put(
        "last",
        Operator.unary(items -> get(new ArrayList<>(Arguments.items(items)), count(items) - 1)));
    all.put("contains?", Operator.binary(Basics::contains));
    for (String name : List.of("get", "nth")) {
      all.put(
          name,
          new Operator(
              2,
              3,
              given ->
                  contains(given[0], given[1])
                      ? get(given[0], given[1])
                      : given.length > 2 ? given[2] : null));
    }
    all.put("range", new Operator(1, 3, Basics::range));
    all.put(
        "min",
        new Operator(
            1, Operator.ANY, values -> Collections.min(Arrays.asList(values), Order::compare)));
    all.put(
        "max",
        new Operator(
            1, Operator.ANY, values -> Collections.max(Arrays.asList(values), Order::compare)));
    all.put("compare", Operator.binary((a, b) -> (long) Integer.signum(Order.compare(a, b))));
    all.put("inst-ms", Operator.unary(Basics::milliseconds));
    all.put("tx->t", Operator.unary(tx -> Arguments.whole(tx) % Datom.transaction(0)));
    all.put("t->tx", Operator.unary(t -> Datom.transaction(Datom.t(Arguments.whole(t)))));
    all.put("if", new Operator(3, 3, given -> given[Operator.isTrue(given[0]) ? 1 : 2]));
    all.put("and", new Operator(1, Operator.ANY, values -> firstThatIs(false, values)));
    all.put("or", new Operator(1, Operator.ANY, values -> firstThatIs(true, values)));
    Map.<String, Predicate<@Nullable Object>>ofEntries(
            Map.entry("not", value -> !Operator.isTrue(value)),
            Map.entry("nil?", Objects::isNull),
            Map.entry("some?", Objects::nonNull),
            Map.entry("true?", Boolean.TRUE::equals),
            Map.entry("false?", Boolean.FALSE::equals),
            Map.entry("boolean?", Boolean.class::isInstance),
            Map.entry("number?", Number.class::isInstance),
            Map.entry("integer?", Arithmetic::isWhole),
            Map.entry("string?", String.class::isInstance),
            Map.entry("keyword?", Symbol.class::isInstance),
            Map.entry("inst?", Instant.class::isInstance))
        .forEach((name, test) -> all.put(name, Operator.unary(test::test)));
  }

  private static long count(@Nullable Object value) {
    return value instanceof String text ? text.length() : Arguments.items(value).size();
  }

  /** As in Clojure, what a vector contains is its indexes. */
  private static boolean contains(@Nullable Object collection, @Nullable Object key) {
    if (collection instanceof List<?> items) {
      return key instanceof Long index && index >= 0 && index < items.size();
    }
    return collection instanceof Map<?, ?> map
        ? map.containsKey(key)
        : collection != null && Arguments.items(collection).contains(key);
  }

  private static @Nullable Object get(@Nullable Object collection, @Nullable Object key) {
    if (!contains(collection, key)) {
      return null;
    } else if (collection instanceof List<?> items) {
      return items.get((int) Arguments.whole(key));
    }
    return collection instanceof Map<?, ?> map ? map.get(key) : key;
  }

  private static List<Long> range(@Nullable Object[] given) {
    long start = given.length > 1 ? Arguments.whole(given[0]) : 0;
    long end = Arguments.whole(given[given.length > 1 ? 1 : 0]);
    long step = given.length > 2 ? Arguments.whole(given[2]) : 1;
    double count =
        step == 0
            ? Double.POSITIVE_INFINITY
            : Math.ceil(Arithmetic.subtract(end, start).doubleValue() / step);
    Arguments.length(count);
    return LongStream.range(0, (long) count).mapToObj(i -> start + i * step).toList();
  }

  private static Number milliseconds(@Nullable Object value) {
    Instant instant = Arguments.as(Instant.class, "an instant", value);
    return Arithmetic.add(
        Arithmetic.multiply(instant.getEpochSecond(), 1000L), instant.getNano() / 1_000_000L);
  }

  private static @Nullable Object firstThatIs(boolean truth, @Nullable Object[] values) {
    int i = 0;
    while (i < values.length - 1 && Operator.isTrue(values[i]) != truth) {
      i++;
    }
    return values[i];
  }
}
