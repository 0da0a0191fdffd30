package dev.linden.internal.facts.datalog.memory;

import dev.linden.internal.value.Order;
import org.jspecify.annotations.Nullable;

/** Rows of which no two are equal. */
public final class RowSet extends Rows {

  private static final int SMALLEST = 4;

  /** Open addressing. An entry is a row's hash above its index plus one, or 0 where it is free. */
  private long[] table = new long[SMALLEST];

  public RowSet(int width, Meter meter) {
    super(width, meter);
  }

  /**
   * @return the index of the new row, or else the complement of the index of its equal
   */
  @Override
  public int add(@Nullable Object[] registers, int[] slots) {
    int hash = hash(registers, slots);
    int place = place(hash, registers, slots);
    if (table[place] != 0) {
      return -(int) table[place];
    }
    int index = super.add(registers, slots);
    table[place] = (long) hash << 32 | (index + 1);
    if (index >= table.length / 2) {
      grow();
    }
    return index;
  }

  /** The index of a row, or -1. */
  public int find(@Nullable Object[] registers, int[] slots) {
    return (int) table[place(hash(registers, slots), registers, slots)] - 1;
  }

  private static int hash(@Nullable Object[] registers, int[] slots) {
    long hash = 0;
    for (int slot : slots) {
      hash = (hash + Order.hash(registers[slot])) * 0x9E3779B97F4A7C15L;
    }
    return (int) (hash >>> 32);
  }

  private int place(int hash, @Nullable Object[] registers, int[] slots) {
    int mask = table.length - 1;
    int place = home(hash, mask);
    for (long entry = table[place]; entry != 0; entry = table[place]) {
      if ((int) (entry >>> 32) == hash && matches((int) entry - 1, registers, slots)) {
        break;
      }
      place = (place + 1) & mask;
    }
    return place;
  }

  /** By the top bits, so that growing writes the new table from one end to the other. */
  private static int home(int hash, int mask) {
    return hash >>> Integer.numberOfLeadingZeros(mask);
  }

  private boolean matches(int row, @Nullable Object[] registers, int[] slots) {
    for (int column = 0; column < width; column++) {
      if (!Order.equal(get(row, column), registers[slots[column]])) {
        meter.step();
        return false;
      }
    }
    return true;
  }

  private void grow() {
    long[] old = table;
    int length = old.length * (old.length < 1 << 16 ? 4 : 2);
    hold((long) Long.BYTES * length);
    table = new long[length];
    int mask = length - 1;
    for (long entry : old) {
      if (entry != 0) {
        int place = home((int) (entry >>> 32), mask);
        while (table[place] != 0) {
          place = (place + 1) & mask;
        }
        table[place] = entry;
      }
    }
    hold((long) -Long.BYTES * old.length);
  }

  @Override
  public void clear() {
    super.clear();
    table = new long[SMALLEST];
  }
}
