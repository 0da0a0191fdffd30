package dev.linden.internal.facts.datalog.step;

import dev.linden.internal.facts.datalog.memory.Meter;
import dev.linden.internal.facts.datalog.memory.RowSet;
import dev.linden.internal.value.Order;
import org.jspecify.annotations.Nullable;

/** Drops a row that agrees, in some registers, with an earlier one. */
public final class Distinct extends Step {

  private final int[] slots;
  private final int groupSlot;
  private final int capacity;
  private final RowSet seen;
  private @Nullable Object group;

  /**
   * @param groupSlot a further register, whose equal values come together, so that only the rows of
   *     its latest value need be remembered; -1 for none
   * @param capacity how many rows it remembers before it starts afresh, and so lets repeats through
   */
  public Distinct(int[] slots, int groupSlot, int capacity, Meter meter) {
    this.slots = slots;
    this.groupSlot = groupSlot;
    this.capacity = capacity;
    this.seen = new RowSet(slots.length, meter);
  }

  @Override
  public boolean run(@Nullable Object[] row) {
    if (groupSlot >= 0) {
      boolean same = Order.equal(group, row[groupSlot]);
      group = row[groupSlot];
      if (slots.length == 0) {
        return same || next.run(row);
      } else if (!same) {
        seen.clear();
      }
    }
    if (seen.size() == capacity) {
      seen.clear();
    }
    return seen.add(row, slots) < 0 || next.run(row);
  }
}
