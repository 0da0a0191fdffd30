package dev.linden.internal.facts.datalog.step;

import dev.linden.internal.facts.datalog.memory.Meter;
import dev.linden.internal.facts.datalog.memory.Rows;
import dev.linden.internal.value.Order;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Sorts rows by one register, a batch at a time, so that the seeks after it sweep an index once for
 * each batch. Batches start small, since few rows may be wanted, and grow to a share of the memory.
 */
public final class Batching extends Step {

  private static final int INDEX_BITS = 20;
  private static final int FIRST_BATCH = 4;
  private static final int SHARE_OF_MEMORY = 5;

  private final int keyColumn;
  private final int[] slots;
  private final int numberSlot;
  private final Rows rows;
  private final Meter meter;
  private int capacity = FIRST_BATCH;
  private long number;
  private int groupSlot = -1;
  private @Nullable Object group;
  private boolean stopped;

  /**
   * @param slots the registers that are needed later, in order; the key is among them
   * @param numberSlot gets the number of each row's batch
   */
  public Batching(int keySlot, int[] slots, int numberSlot, Meter meter) {
    this.keyColumn = Arrays.binarySearch(slots, keySlot);
    this.slots = slots;
    this.numberSlot = numberSlot;
    this.rows = new Rows(slots.length, meter);
    this.meter = meter;
  }

  /**
   * Ends a batch only where a register changes.
   *
   * @return the register that then changes between batches
   */
  public int keepTogether(int slot) {
    groupSlot = slot;
    return numberSlot;
  }

  @Override
  public boolean run(@Nullable Object[] row) {
    boolean full = rows.size() >= capacity || rows.bytes() > meter.memory() / SHARE_OF_MEMORY;
    if (full && (groupSlot < 0 || !Order.equal(group, row[groupSlot]))) {
      // On a copy, because the steps before this one still count on their registers.
      flush(row.clone());
      capacity = Math.min(capacity * 16, 1 << (INDEX_BITS - 1));
    }
    group = groupSlot < 0 ? null : row[groupSlot];
    rows.add(row, slots);
    return !stopped;
  }

  private void flush(@Nullable Object[] row) {
    row[numberSlot] = ++number;
    int[] order = order();
    for (int i = 0; i < order.length && !stopped; i++) {
      rows.load(order[i], row, slots);
      stopped = !next.run(row);
    }
    rows.clear();
  }

  /** Entities, which most keys are, sort fastest with their rows' indexes in their low bits. */
  private int[] order() {
    long[] packed = new long[rows.size()];
    for (int i = 0; i < packed.length; i++) {
      if (!(rows.get(i, keyColumn) instanceof Long key)
          || key << INDEX_BITS >> INDEX_BITS != key
          || i >> INDEX_BITS > 0) {
        return IntStream.range(0, packed.length)
            .boxed()
            .sorted((a, b) -> Order.compare(rows.get(a, keyColumn), rows.get(b, keyColumn)))
            .mapToInt(Integer::intValue)
            .toArray();
      }
      packed[i] = key << INDEX_BITS | i;
    }
    Arrays.sort(packed);
    return Arrays.stream(packed).mapToInt(entry -> (int) entry & ((1 << INDEX_BITS) - 1)).toArray();
  }

  @Override
  public void finish(@Nullable Object[] row) {
    flush(row);
    next.finish(row);
  }
}
