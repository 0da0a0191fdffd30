package dev.linden.internal.facts.datalog.step;

import dev.linden.internal.facts.datalog.memory.Meter;
import dev.linden.internal.facts.datalog.memory.Rows;
import dev.linden.internal.facts.source.Size;
import dev.linden.internal.value.Order;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Passes on the first rows in an order, and holds few more than that many. */
public final class Sorting extends Step {

  private static final int SLACK = 256;

  private final int[] slots;
  private final boolean[] descending;
  private final long limit;
  private final boolean dropsRepeats;
  private final Meter meter;
  private final int[] columns;
  private final List<@Nullable Object[]> kept = new ArrayList<>();

  /** The last row that is wanted so far, once there are enough. */
  private @Nullable Object @Nullable [] last;

  /**
   * @param slots every register that is needed later, the most significant first
   */
  public Sorting(int[] slots, boolean[] descending, long limit, boolean dropsRepeats, Meter meter) {
    this.slots = slots;
    this.descending = descending;
    this.limit = limit;
    this.dropsRepeats = dropsRepeats;
    this.meter = meter;
    this.columns = Rows.slots(slots.length);
  }

  @Override
  public boolean run(@Nullable Object[] row) {
    if (last == null || compare(row, slots, last) < 0) {
      @Nullable Object[] copy = new Object[slots.length];
      Arrays.setAll(copy, i -> row[slots[i]]);
      meter.hold(size(copy));
      kept.add(copy);
      if ((kept.size() - SLACK) / 2 > limit) {
        trim();
      }
    }
    return true;
  }

  private void trim() {
    kept.sort((a, b) -> compare(a, columns, b));
    int size = 0;
    for (@Nullable Object[] row : kept) {
      if (size < limit
          && !(dropsRepeats && size > 0 && compare(row, columns, kept.get(size - 1)) == 0)) {
        kept.set(size++, row);
      } else {
        meter.release(size(row));
      }
    }
    kept.subList(size, kept.size()).clear();
    last = size > 0 && size == limit ? kept.get(size - 1) : null;
  }

  private static long size(@Nullable Object[] row) {
    return Size.of(Arrays.asList(row));
  }

  private int compare(@Nullable Object[] row, int[] places, @Nullable Object[] other) {
    meter.step();
    for (int i = 0; i < places.length; i++) {
      int order = Order.compare(row[places[i]], other[i]);
      if (order != 0) {
        return descending[i] ? -order : order;
      }
    }
    return 0;
  }

  @Override
  public void finish(@Nullable Object[] row) {
    trim();
    for (@Nullable Object[] sorted : kept) {
      for (int i = 0; i < slots.length; i++) {
        row[slots[i]] = sorted[i];
      }
      meter.release(size(sorted));
      if (!next.run(row)) {
        break;
      }
    }
    next.finish(row);
  }
}
