package dev.linden.internal.facts.datalog.step;

import dev.linden.internal.facts.datalog.memory.Meter;
import dev.linden.internal.facts.source.Cursor;
import dev.linden.internal.value.Order;
import org.jspecify.annotations.Nullable;

/** Reads the datoms of an attribute that have a known value. */
public final class ValueSeek extends Read {

  private final Cursor cursor;
  private final int valueSlot;

  public ValueSeek(Cursor cursor, int valueSlot, Target[] targets, Meter meter) {
    super(targets, meter);
    this.cursor = cursor;
    this.valueSlot = valueSlot;
  }

  @Override
  public boolean run(@Nullable Object[] row) {
    Object sought = row[valueSlot];
    for (boolean found = sought != null && cursor.seekValue(sought); found; found = cursor.next()) {
      Object value = cursor.value();
      if (!Order.equal(sought, value)) {
        break;
      } else if (!pass(cursor, row)) {
        return false;
      }
      // Neighbours tend to be one object, which is quicker to compare.
      sought = value;
    }
    return true;
  }
}
