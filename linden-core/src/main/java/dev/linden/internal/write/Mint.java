package dev.linden.internal.write;

import dev.linden.Policy;
import dev.linden.Tuple;
import dev.linden.internal.json.PolicyJson;
import dev.linden.internal.life.Item;
import dev.linden.internal.life.Lifecycle;
import dev.linden.internal.match.Signatures;
import dev.linden.internal.store.Micros;
import dev.linden.internal.store.Signature;
import dev.linden.internal.store.Store;
import dev.linden.internal.store.TupleRow;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Turns tuples into rows that are ready to be put. Thread-safe. */
public final class Mint {

  private static final long VERSION_7 = 0x7000;
  private static final long VARIANT = Long.MIN_VALUE;

  private final Store store;
  private final UnaryOperator<Tuple> observe;
  private long time;
  private long count = VARIANT | (ThreadLocalRandom.current().nextLong() >>> 3);

  /** Each tuple first goes through {@code observe}. */
  public Mint(Store store, UnaryOperator<Tuple> observe) {
    this.observe = observe;
    this.store = store;
  }

  public List<Item> mint(List<Tuple> tuples, String by, @Nullable UUID cause) {
    if (tuples.isEmpty()) {
      return List.of();
    }
    long now = store.now();
    int slot = store.slot();
    UUID first = reserveIds(tuples.size(), now);
    List<Item> items = new ArrayList<>(tuples.size());
    for (Tuple given : tuples) {
      Tuple tuple = observe.apply(given);
      Policy policy = tuple.policy();
      long due = policy.delay().isZero() ? 0 : now + Micros.of(policy.delay());
      TupleRow row =
          new TupleRow(
              new UUID(
                  first.getMostSignificantBits(), first.getLeastSignificantBits() + items.size()),
              slot,
              signature(tuple, items),
              policy.priority(),
              tuple.tagsJson(),
              tuple.dataJson(),
              PolicyJson.store(policy),
              cause,
              now,
              by,
              due,
              Lifecycle.expiry(policy, Math.max(due, now)));
      items.add(new Item(row, tuple, row.put()));
    }
    return items;
  }

  /** Tuples that are put together often have the same tags. */
  private static Signature signature(Tuple tuple, List<Item> earlier) {
    TupleRow last = earlier.isEmpty() ? null : earlier.get(earlier.size() - 1).row();
    return last != null && last.tags().equals(tuple.tagsJson())
        ? last.signature()
        : Signatures.of(tuple);
  }

  /**
   * The first of a run of UUIDv7s: the store's time to a fraction of a millisecond, then a count
   * that starts at random for each node. They rise, so indexes grow only at their ends.
   */
  private synchronized UUID reserveIds(int ids, long now) {
    time = Math.max(time, (now / 1_000) << 16 | VERSION_7 | (now % 1_000) * 4096 / 1_000);
    UUID first = new UUID(time, count);
    count += ids;
    return first;
  }
}
