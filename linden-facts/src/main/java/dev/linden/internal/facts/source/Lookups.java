package dev.linden.internal.facts.source;

import dev.linden.Symbol;
import dev.linden.internal.value.Order;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads single facts from a source, on cursors that it keeps. Not thread-safe. */
public final class Lookups {

  private static final Symbol IDENT = new Symbol("db/ident");

  private final Source source;
  private final IdentityHashMap<Attribute, Cursor> byEntity = new IdentityHashMap<>(4);
  private final IdentityHashMap<Attribute, Cursor> byName = new IdentityHashMap<>(4);

  public Lookups(Source source) {
    this.source = source;
  }

  public Source source() {
    return source;
  }

  /**
   * The entity that a number, an ident or a lookup ref stands for; null if there is none.
   *
   * @throws IllegalArgumentException if a lookup ref's attribute is not unique
   */
  public @Nullable Long entity(@Nullable Object reference) {
    if (reference instanceof Long number) {
      return number;
    } else if (reference instanceof Symbol) {
      return owner(source.names().attribute(IDENT), reference);
    } else if (reference instanceof List<?> pair
        && pair.size() == 2
        && pair.get(0) instanceof Symbol name) {
      Attribute attribute = source.names().attribute(name);
      if (attribute != null && !attribute.unique()) {
        throw new IllegalArgumentException(
            "a lookup ref needs a unique attribute, and :" + name + " is not one");
      }
      return owner(
          attribute, attribute != null && attribute.ref() ? entity(pair.get(1)) : pair.get(1));
    }
    return null;
  }

  private @Nullable Long owner(@Nullable Attribute attribute, @Nullable Object value) {
    if (attribute == null || value == null) {
      return null;
    }
    Cursor cursor = byName.computeIfAbsent(attribute, source.names()::byValue);
    return cursor.seekValue(value) && Order.equal(value, cursor.value()) ? cursor.entity() : null;
  }

  public @Nullable Symbol ident(long entity) {
    Source names = source.names();
    Attribute ident = names.attribute(IDENT);
    if (ident == null) {
      return null;
    }
    Cursor cursor = names.equals(source) ? byEntity(ident) : names.byEntity(ident);
    return moveTo(cursor, entity) && cursor.value() instanceof Symbol name ? name : null;
  }

  /** An entity's first value of an attribute; null if it has none. */
  public @Nullable Object value(long entity, Attribute attribute) {
    Cursor cursor = byEntity(attribute);
    return moveTo(cursor, entity) ? cursor.value() : null;
  }

  /** Shared, so it stays in place only until the next call here. */
  public Cursor byEntity(Attribute attribute) {
    Cursor cursor = byEntity.get(attribute);
    return cursor != null ? cursor : byEntity.computeIfAbsent(attribute, source::byEntity);
  }

  private static boolean moveTo(Cursor cursor, long entity) {
    return cursor.seekEntity(entity) && cursor.entity() == entity;
  }
}
