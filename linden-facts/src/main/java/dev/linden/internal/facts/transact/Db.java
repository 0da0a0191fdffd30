package dev.linden.internal.facts.transact;

import dev.linden.Symbol;
import dev.linden.facts.Datom;
import dev.linden.internal.facts.source.Cursor;
import dev.linden.internal.facts.source.Source;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The keywords that mean something to the transactor. */
public final class Db {

  public static final Symbol ID = new Symbol("db/id");
  public static final Symbol PROVENANCE = new Symbol("db/provenance");

  public static final Symbol ADD = new Symbol("db/add");
  public static final Symbol RETRACT = new Symbol("db/retract");
  public static final Symbol RETRACT_ENTITY = new Symbol("db/retractEntity");
  public static final Symbol CAS = new Symbol("db/cas");

  public static final Symbol IDENT = new Symbol("db/ident");
  public static final Symbol VALUE_TYPE = new Symbol("db/valueType");
  public static final Symbol CARDINALITY = new Symbol("db/cardinality");
  public static final Symbol UNIQUE = new Symbol("db/unique");
  public static final Symbol IS_COMPONENT = new Symbol("db/isComponent");

  public static final Symbol TX_INSTANT = new Symbol("db/txInstant");
  public static final Symbol BY = new Symbol("db/by");
  public static final Symbol REQUEST = new Symbol("db/request");

  /** Computed when read: an entity's content hash. */
  public static final Symbol HASH = new Symbol("db/hash");

  /** Computed when read: the name of a transaction's stream. */
  public static final Symbol STREAM = new Symbol("db/stream");

  /** Computed when read: the hash of the first transaction of a transaction's stream. */
  public static final Symbol ORIGIN = new Symbol("db/origin");

  /** The temporary id of the transaction itself. */
  public static final String THIS_TRANSACTION = "db.tx";

  /** What a declaration says of an attribute. */
  static final List<Symbol> TRAITS = List.of(VALUE_TYPE, CARDINALITY, UNIQUE, IS_COMPONENT);

  /** What no form may assert or retract. */
  static final Set<Symbol> RESERVED = Set.of(ID, PROVENANCE, BY, REQUEST, HASH, STREAM, ORIGIN);

  /** Keys of Datomic's schema whose values are vectors, or the names of functions. */
  private static final Set<String> FOREIGN_KEYS =
      Set.of(
          "db/tupleAttrs", "db/tupleTypes", "db.attr/preds", "db.entity/attrs", "db.entity/preds");

  private Db() {}

  /** Whether it is a schema key that means nothing here, so that its value is kept as written. */
  static boolean isForeignKey(Symbol attribute) {
    return FOREIGN_KEYS.contains(attribute.name());
  }

  /** Whether a stream that has come this far has given out a number. */
  public static boolean isEntity(long number, long nextEntity, long t) {
    return number > Datom.transaction(0)
        ? number <= Datom.transaction(t)
        : number > 0 && number < nextEntity;
  }

  public static @Nullable Object identOf(Source source, long entity) {
    Cursor idents = source.byEntity(Objects.requireNonNull(source.attribute(IDENT)));
    return idents.seekEntity(entity) && idents.entity() == entity ? idents.value() : null;
  }

  /** Whether a keyword is in a namespace such as {@code db.type}, whose idents need no making. */
  static boolean owns(Symbol keyword) {
    return keyword.name().startsWith("db.");
  }
}
