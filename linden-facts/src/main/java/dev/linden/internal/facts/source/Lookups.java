package dev.linden.internal.facts.source;

import dev.linden.Symbol;
import dev.linden.internal.value.Order;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads single facts from a source, on cursors that it keeps. Not thread-safe. */
public final class Lookups {

  private static final Symbol IDENT = new Symbol("db/ident");

  private static final int MOST_UNKNOWN = 5;

  private final Set<Symbol> unknown = new LinkedHashSet<>(0);
  private final Source source;
  private final Source names;
  private final IdentityHashMap<Attribute, Cursor> byEntity = new IdentityHashMap<>(4);
  private final IdentityHashMap<Attribute, Cursor> byName = new IdentityHashMap<>(4);

  private @Nullable Lookups latest;

  public Lookups(Source source) {
    this.source = source;
    this.names = source.names();
  }

  public Source source() {
    return source;
  }

  /** An attribute that a query names; null if the source has none, which is then remembered. */
  public @Nullable Attribute attribute(Symbol name) {
    Attribute attribute = source.attribute(name);
    if (attribute == null && unknown.size() < MOST_UNKNOWN) {
      unknown.add(name);
    }
    return attribute;
  }

  /** The first few of the attributes that were asked for in vain. */
  public Set<Symbol> unknown() {
    return unknown;
  }

  /**
   * The entity that a number, an ident or a lookup ref stands for; null if there is none.
   *
   * @throws IllegalArgumentException as {@link #entities} does, and if there are several
   */
  public @Nullable Long entity(@Nullable Object reference) {
    if (reference instanceof Long number) {
      return number;
    }
    List<Long> entities = entities(reference);
    if (entities.size() > 1) {
      throw new IllegalArgumentException(
          "several entities go by this name here, as in merged streams: find them with a pattern, such as [?x :db/ident :name]");
    }
    return entities.isEmpty() ? null : entities.get(0);
  }

  /**
   * All the entities that it stands for.
   *
   * @throws IllegalArgumentException if a lookup ref's attribute is not unique
   */
  public List<Long> entities(@Nullable Object reference) {
    if (reference instanceof Long number) {
      return List.of(number);
    } else if (reference instanceof Symbol) {
      return owners(names.attribute(IDENT), reference);
    } else if (reference instanceof List<?> pair
        && pair.size() == 2
        && pair.get(0) instanceof Symbol name) {
      Attribute attribute = names.attribute(name);
      if (attribute != null && !source.identifies(attribute)) {
        throw new IllegalArgumentException(
            "a lookup ref needs a unique attribute, and :" + name + " is not one");
      }
      return attribute != null && attribute.ref()
          ? entities(pair.get(1)).stream()
              .flatMap(target -> owners(attribute, target).stream())
              .toList()
          : owners(attribute, pair.get(1));
    }
    return List.of();
  }

  private List<Long> owners(@Nullable Attribute attribute, @Nullable Object value) {
    List<Long> owners = new ArrayList<>(1);
    if (attribute != null && value != null) {
      Cursor cursor = byName.computeIfAbsent(attribute, names::byValue);
      for (boolean on = cursor.seekValue(value);
          on && Order.equal(value, cursor.value());
          on = !attribute.unique() && cursor.next()) {
        owners.add(cursor.entity());
      }
    }
    return owners;
  }

  /** Reads the facts that hold at the end of the view. */
  public Lookups latest() {
    if (latest == null) {
      latest = source.isHistory() ? new Lookups(names) : this;
    }
    return latest;
  }

  public @Nullable Symbol ident(long entity) {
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
