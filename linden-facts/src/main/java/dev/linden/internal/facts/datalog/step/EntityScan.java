package dev.linden.internal.facts.datalog.step;

import dev.linden.internal.facts.datalog.memory.Meter;
import dev.linden.internal.facts.source.Cursor;
import dev.linden.internal.facts.source.Source;
import org.jspecify.annotations.Nullable;

/** Reads every attribute of a known entity. */
public final class EntityScan extends Read {

  private final Source source;
  private final int entitySlot;

  public EntityScan(Source source, int entitySlot, Target[] targets, Meter meter) {
    super(targets, meter);
    this.source = source;
    this.entitySlot = entitySlot;
  }

  @Override
  public boolean run(@Nullable Object[] row) {
    if (row[entitySlot] instanceof Long entity) {
      for (Cursor cursor = source.of(entity); cursor.next(); ) {
        if (!pass(cursor, row)) {
          return false;
        }
      }
    }
    return true;
  }
}
