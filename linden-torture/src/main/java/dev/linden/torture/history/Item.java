package dev.linden.torture.history;

import dev.linden.Content;
import dev.linden.Tuple;
import java.time.Duration;
import java.util.List;
import java.util.Objects;

/**
 * A tuple of the workload.
 *
 * @param name unique in the run, and chosen before the put, so that it is known whatever the put's
 *     outcome
 */
public record Item(long name, Kind kind, long group, int priority, int delayMillis) {

  public static final int BULK_BYTES = 32 << 10;

  public Tuple tuple() {
    Tuple tuple =
        Tuple.of("kind", kind.name(), "group", group, "name", name)
            .priority(priority)
            .delay(Duration.ofMillis(delayMillis))
            .lease(Terms.LEASE)
            .attempts(1000)
            .backoff(Duration.ofMillis(1));
    return switch (kind) {
      case KEYED -> tuple.key("key-" + group);
      case BULK -> tuple.data("x".repeat(BULK_BYTES));
      default -> tuple;
    };
  }

  public static List<Tuple> tuples(List<Item> items) {
    return items.stream().map(Item::tuple).toList();
  }

  public static long nameOf(Content tuple) {
    return (Long) Objects.requireNonNull(tuple.tag("name"));
  }

  @Override
  public String toString() {
    return kind + "/" + group + " " + name;
  }
}
