package dev.linden.internal.facts.source;

import dev.linden.Symbol;
import dev.linden.facts.Datom;
import dev.linden.internal.value.Order;

/**
 * A place among ordered datoms, at first before them all. A move returns whether it is now on a
 * datom. A seek may go either way, also after the end, and is cheapest a little way forward.
 */
public interface Cursor {

  boolean next();

  /** In {@link Source#byEntity}: moves to the first datom of this entity or a later one. */
  boolean seekEntity(long entity);

  /** In {@link Source#byEntity}: moves to the first datom of this fact or a later one. */
  default boolean seek(long entity, Object value) {
    boolean found = seekEntity(entity);
    while (found && entity() == entity && Order.compare(value(), value) < 0) {
      found = next();
    }
    return found;
  }

  /** In {@link Source#byValue}: moves to the first datom with this value or a later one. */
  boolean seekValue(Object value);

  long entity();

  Symbol attribute();

  Object value();

  /** The value of a ref, unboxed. */
  default long ref() {
    return (Long) value();
  }

  long t();

  long provenance();

  boolean added();

  default Datom datom() {
    return new Datom(entity(), attribute(), value(), t(), provenance(), added());
  }
}
