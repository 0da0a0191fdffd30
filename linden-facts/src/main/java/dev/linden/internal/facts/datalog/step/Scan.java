package dev.linden.internal.facts.datalog.step;

import dev.linden.internal.facts.datalog.memory.Meter;
import dev.linden.internal.facts.source.Cursor;
import org.jspecify.annotations.Nullable;

/** Reads all of an attribute. */
public final class Scan extends Read {

  private final Cursor cursor;
  private final boolean byValue;

  public Scan(Cursor cursor, boolean byValue, Target[] targets, Meter meter) {
    super(targets, meter);
    this.cursor = cursor;
    this.byValue = byValue;
  }

  @Override
  public boolean run(@Nullable Object[] row) {
    // Of all that can be stored, false sorts first.
    boolean found = byValue ? cursor.seekValue(false) : cursor.seekEntity(Long.MIN_VALUE);
    for (; found; found = cursor.next()) {
      if (!pass(cursor, row)) {
        return false;
      }
    }
    return true;
  }
}
