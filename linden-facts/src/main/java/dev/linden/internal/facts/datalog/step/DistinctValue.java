package dev.linden.internal.facts.datalog.step;

import dev.linden.internal.facts.datalog.memory.Meter;
import dev.linden.internal.facts.datalog.memory.RowSet;
import dev.linden.internal.value.Order;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Drops a row that repeats one register. Whole numbers, and so entities, take a bit each if dense.
 */
public final class DistinctValue extends Step {

  private static final int WORD_BYTES = 64;
  private static final int WORD_BITS = 6;

  private final int[] slot;
  private final Meter meter;
  private final Long2LongOpenHashMap words = new Long2LongOpenHashMap();
  private final RowSet others;

  public DistinctValue(int slot, Meter meter) {
    this.slot = new int[] {slot};
    this.meter = meter;
    this.others = new RowSet(1, meter);
  }

  @Override
  public boolean run(@Nullable Object[] row) {
    boolean isNew =
        (row[slot[0]] instanceof Number number
                && (number instanceof Long || Order.equal(number, number.longValue())))
            ? add(number.longValue())
            : others.add(row, slot) >= 0;
    return !isNew || next.run(row);
  }

  private boolean add(long number) {
    long word = words.get(number >> WORD_BITS);
    long bit = 1L << number;
    if (word == 0) {
      meter.hold(WORD_BYTES);
    } else if ((word & bit) != 0) {
      return false;
    }
    words.put(number >> WORD_BITS, word | bit);
    return true;
  }
}
