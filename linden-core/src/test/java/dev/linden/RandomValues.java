package dev.linden;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Seeded values, tuples and templates, from pools so small that equal ones are common. */
final class RandomValues {

  private static final List<Object> SCALARS =
      List.of(
          true,
          false,
          0,
          -0.0,
          1,
          1.0,
          new BigDecimal("1.00"),
          10,
          new BigDecimal("1E+1"),
          -2.5f,
          Long.MAX_VALUE,
          Long.MIN_VALUE,
          BigInteger.TWO.pow(63),
          new BigDecimal("9223372036854775808.0"),
          Double.MAX_VALUE,
          Double.MIN_VALUE,
          "",
          "1",
          "a",
          "\0\"\\\n",
          "\ud800",
          "\uffff",
          "😀",
          new Symbol("a"),
          new Symbol("\udc00"),
          Bytes.of(new byte[0]),
          Bytes.of(new byte[] {1}),
          Bytes.of(new byte[] {-1}),
          Instant.EPOCH,
          Instant.MAX,
          Instant.ofEpochSecond(-1, 1));
  private static final List<String> KEYS = List.of("a", "b", "", "$gt", "\0😀");
  private static final List<String> COMPARISONS =
      List.of("$eq", "$ne", "$gt", "$gte", "$lt", "$lte");

  private final Random random;

  RandomValues(long seed) {
    random = new Random(seed);
  }

  Object value() {
    return switch (random.nextInt(10)) {
      case 0 -> null;
      case 1 -> list();
      case 2 -> map();
      default -> pick(SCALARS);
    };
  }

  Tuple tuple() {
    Tuple tuple = random.nextBoolean() ? Tuple.of(map()) : Tuple.positional(list().toArray());
    tuple = tuple.data(value());
    return random.nextBoolean()
        ? tuple
        : tuple.policy(
            new Policy(
                duration(),
                random.nextBoolean(),
                duration(),
                random.nextInt(),
                1 + random.nextInt(9),
                duration(),
                duration(),
                duration(),
                "key é" + random.nextInt(),
                random.nextBoolean() ? null : Template.of("part", random.nextInt()),
                List.of("first", "second").subList(0, random.nextInt(3)),
                duration(),
                "affinity" + random.nextInt(),
                Map.of("traceparent", "00-" + random.nextInt())));
  }

  Template template() {
    if (random.nextBoolean()) {
      return Template.positional(list().stream().map(this::perhapsMatch).toArray());
    }
    Map<String, Object> tags = map();
    tags.replaceAll((name, value) -> perhapsMatch(value));
    return Template.of(tags);
  }

  private Object perhapsMatch(Object value) {
    return switch (random.nextInt(8)) {
      case 0, 1 -> Match.of(pick(COMPARISONS), value);
      case 2 -> Match.in(list());
      case 3 -> Match.exists(random.nextBoolean());
      case 4 -> Match.type("string").and(Match.prefix("a")).and(Match.regex("^a"));
      default -> value;
    };
  }

  private Duration duration() {
    long unit = pick(List.of(1L, 1_000_000L, 1_000_000_000L, 3_600_000_000_000L));
    return Duration.ofNanos(unit * (1 + random.nextInt(100)));
  }

  private List<Object> list() {
    List<Object> list = new ArrayList<>();
    for (int left = random.nextInt(3); left > 0; left--) {
      list.add(value());
    }
    return list;
  }

  private Map<String, Object> map() {
    Map<String, Object> map = new LinkedHashMap<>();
    list().forEach(value -> map.put(pick(KEYS), value));
    return map;
  }

  private <T> T pick(List<T> pool) {
    return pool.get(random.nextInt(pool.size()));
  }
}
