package dev.linden.internal.facts.transact;

import dev.linden.Symbol;
import dev.linden.internal.facts.source.Attribute;
import dev.linden.internal.facts.source.Cursor;
import dev.linden.internal.facts.source.Source;
import dev.linden.internal.value.Order;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What was so before the transaction. It keeps its cursors, for lookups tend to be near. */
final class Before {

  final Source source;

  private final long nextEntity;
  private final long t;
  private final Map<Symbol, Cursor> byValue = new HashMap<>();
  private final Map<Symbol, Cursor> byEntity = new HashMap<>();

  Before(Source source, long nextEntity, long t) {
    this.source = source;
    this.nextEntity = nextEntity;
    this.t = t;
  }

  boolean knows(long entity) {
    return Db.isEntity(entity, nextEntity, t);
  }

  /** The first entity that had this value; 0 if none. */
  long holder(Symbol attribute, Object value) {
    Cursor cursor = cursor(byValue, attribute, source::byValue);
    return cursor != null && cursor.seekValue(value) && Order.equal(cursor.value(), value)
        ? cursor.entity()
        : 0;
  }

  /** The value as it was stored, if the entity had it. */
  Optional<Object> fact(long entity, Symbol attribute, Object value) {
    Cursor cursor = knows(entity) ? cursor(byEntity, attribute, source::byEntity) : null;
    return cursor != null
            && cursor.seek(entity, value)
            && cursor.entity() == entity
            && Order.equal(cursor.value(), value)
        ? Optional.of(cursor.value())
        : Optional.empty();
  }

  LongList holders(Symbol attribute, Object value) {
    LongList holders = new LongArrayList();
    Cursor cursor = cursor(byValue, attribute, source::byValue);
    if (cursor != null) {
      for (boolean on = cursor.seekValue(value);
          on && Order.equal(cursor.value(), value);
          on = cursor.next()) {
        holders.add(cursor.entity());
      }
    }
    return holders;
  }

  /** An entity's first values, in order. */
  List<Object> values(long entity, Symbol attribute, long limit) {
    List<Object> values = new ArrayList<>();
    Cursor cursor = knows(entity) ? cursor(byEntity, attribute, source::byEntity) : null;
    if (cursor != null) {
      for (boolean on = cursor.seekEntity(entity);
          on && cursor.entity() == entity && values.size() < limit;
          on = cursor.next()) {
        values.add(cursor.value());
      }
    }
    return values;
  }

  private @Nullable Cursor cursor(
      Map<Symbol, Cursor> kept, Symbol name, Function<Attribute, Cursor> open) {
    Attribute attribute = source.attribute(name);
    return attribute == null ? null : kept.computeIfAbsent(name, unused -> open.apply(attribute));
  }
}
