package dev.linden.facts;

import dev.linden.Symbol;
import dev.linden.internal.facts.transact.Db;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An entity to write about, with what to say of it. Use the same object wherever one transaction
 * means the same entity; as a value, it makes a ref. Attributes are named without the colon. Not
 * thread-safe.
 *
 * <pre>{@code
 * Entity ada = Entity.of("person/name", "Ada", "person/born", 1815);
 * Entity notes = Entity.of("paper/title", "Notes", "paper/author", ada);
 * }</pre>
 */
public final class Entity {

  /** How a transaction names it; null if it is new. */
  final @Nullable Object id;

  final Map<Symbol, Object> attributes = new LinkedHashMap<>();

  private Entity(@Nullable Object id) {
    this.id = id;
  }

  /**
   * A new entity, unless it has the identity of one that exists. Attributes and values alternate.
   */
  public static Entity of(Object... attributesAndValues) {
    if (attributesAndValues.length % 2 != 0) {
      throw new IllegalArgumentException(
          attributesAndValues[attributesAndValues.length - 1] + " has no value");
    }
    Entity entity = new Entity(null);
    for (int i = 0; i < attributesAndValues.length; i += 2) {
      if (!(attributesAndValues[i] instanceof String attribute)) {
        throw new IllegalArgumentException(
            "an attribute is named by a string, not by " + attributesAndValues[i]);
      }
      entity.set(attribute, attributesAndValues[i + 1]);
    }
    return entity;
  }

  /** The entity with this number. */
  public static Entity numbered(long number) {
    if (number < 1) {
      throw new IllegalArgumentException("entities are numbered from 1, not " + number);
    }
    return new Entity(number);
  }

  /** The entity that has this value of a unique attribute. */
  public static Entity having(String attribute, Object value) {
    return new Entity(Arrays.asList(keyword(attribute), Changes.plain(value)));
  }

  /** The entity with this {@code :db/ident}. */
  public static Entity named(String ident) {
    return new Entity(keyword(ident));
  }

  /** The transaction itself, which is the provenance of its datoms unless they have another. */
  public static Entity transaction() {
    return new Entity(Db.THIS_TRANSACTION);
  }

  /** Gives an attribute a value, or a collection of values, in place of any that was set before. */
  public Entity set(String attribute, Object value) {
    attributes.put(keyword(attribute), value);
    return this;
  }

  static Symbol keyword(String name) {
    return new Symbol(name.startsWith(":") ? name.substring(1) : name);
  }
}
