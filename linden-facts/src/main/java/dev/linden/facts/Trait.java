package dev.linden.facts;

import dev.linden.Symbol;
import dev.linden.internal.facts.transact.Db;

/** What can be {@linkplain Changes#declare declared} of an attribute. */
public enum Trait {
  /** A new value replaces the old. */
  ONE(Db.CARDINALITY, "db.cardinality/one"),
  /** An entity has a set of values. */
  MANY(Db.CARDINALITY, "db.cardinality/many"),
  /** A value names one entity, and a new entity with that value is that entity. */
  IDENTITY(Db.UNIQUE, "db.unique/identity"),
  /** A value names one entity, and a new entity with that value is refused. */
  UNIQUE(Db.UNIQUE, "db.unique/value"),
  /** Its values are entities that are pulled, and retracted, with their owner. */
  COMPONENT(Db.IS_COMPONENT, ""),
  REF(Db.VALUE_TYPE, "db.type/ref"),
  STRING(Db.VALUE_TYPE, "db.type/string"),
  KEYWORD(Db.VALUE_TYPE, "db.type/keyword"),
  BOOLEAN(Db.VALUE_TYPE, "db.type/boolean"),
  LONG(Db.VALUE_TYPE, "db.type/long"),
  /** Any number. */
  DECIMAL(Db.VALUE_TYPE, "db.type/bigdec"),
  INSTANT(Db.VALUE_TYPE, "db.type/instant"),
  BYTES(Db.VALUE_TYPE, "db.type/bytes"),
  /** A list, as one value. */
  TUPLE(Db.VALUE_TYPE, "db.type/tuple"),
  /** Any plain value, a map too. */
  ANY(Db.VALUE_TYPE, "db.type/any");

  private final String attribute;
  private final String keyword;

  Trait(Symbol attribute, String keyword) {
    this.attribute = attribute.name();
    this.keyword = keyword;
  }

  void declareOf(Entity declaration) {
    declaration.set(attribute, keyword.isEmpty() ? (Object) true : new Symbol(keyword));
  }
}
