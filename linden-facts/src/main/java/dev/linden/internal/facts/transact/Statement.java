package dev.linden.internal.facts.transact;

import dev.linden.Symbol;
import dev.linden.facts.Datom;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a transaction says of one attribute of one entity.
 *
 * @param value a {@link Subject} if the attribute is a ref; null if the verb needs none
 */
record Statement(
    Verb verb,
    Subject entity,
    Symbol attribute,
    @Nullable Object value,
    Subject provenance,
    Place place) {

  enum Verb {
    ADD,
    RETRACT,
    /** Retracts every value that the transaction does not add. */
    CLEAR,
    /** Fails unless this was the value; null for none. */
    EXPECT
  }

  /** The value as a datom holds it, once all entities have their numbers. */
  Object stored() {
    return value instanceof Subject subject ? subject.number() : Objects.requireNonNull(value);
  }

  Datom datom(Object stored, long t, boolean added) {
    return new Datom(entity.number(), attribute, stored, t, provenance.number(), added);
  }
}
