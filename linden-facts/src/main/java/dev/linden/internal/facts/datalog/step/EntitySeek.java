package dev.linden.internal.facts.datalog.step;

import dev.linden.internal.facts.datalog.memory.Meter;
import dev.linden.internal.facts.source.Cursor;
import dev.linden.internal.value.Order;
import org.jspecify.annotations.Nullable;

/**
 * Reads an attribute of a known entity. The cursor stays where it is between rows, so while
 * entities come in order, the clauses on one entity move through their attributes together, once.
 */
public final class EntitySeek extends Read {

  private final Cursor cursor;
  private final int entitySlot;
  private final int valueSlot;
  private final boolean single;

  /**
   * @param valueSlot -1 unless the value is known too
   * @param single whether an entity has at most one datom of the attribute
   */
  public EntitySeek(
      Cursor cursor, int entitySlot, int valueSlot, boolean single, Target[] targets, Meter meter) {
    super(targets, meter);
    this.cursor = cursor;
    this.entitySlot = entitySlot;
    this.valueSlot = valueSlot;
    this.single = single;
  }

  @Override
  public boolean run(@Nullable Object[] row) {
    if (!(row[entitySlot] instanceof Long boxed)) {
      return true;
    }
    long entity = boxed;
    if (single) {
      return !(cursor.seekEntity(entity) && matches(entity, row)) || pass(cursor, row);
    }
    Object value = valueSlot < 0 ? null : row[valueSlot];
    boolean found = value == null ? cursor.seekEntity(entity) : cursor.seek(entity, value);
    for (; found && matches(entity, row); found = cursor.next()) {
      if (!pass(cursor, row)) {
        return false;
      }
    }
    return true;
  }

  private boolean matches(long entity, @Nullable Object[] row) {
    return cursor.entity() == entity
        && (valueSlot < 0 || Order.equal(row[valueSlot], cursor.value()));
  }
}
