package dev.linden.internal.facts.source;

import dev.linden.Symbol;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * Datoms that do not change while they are read. Idents and lookup refs are found through {@link
 * #byValue}, like any other value. Thread-safe, though its cursors are not.
 */
public interface Source {

  /** Equal for sources whose entity numbers mean the same, such as two views of one stream. */
  Object origin();

  /** Whether it shows retractions too, so that one fact can appear several times. */
  boolean isHistory();

  /** The view in which idents and lookup refs are resolved: no history, and nothing left out. */
  default Source names() {
    return this;
  }

  /**
   * A view that is cheaper to scan for one transaction's datoms. It has all that this one has of
   * them. Unless this is a history, it may also have some that no longer hold; and it may have
   * other transactions'.
   */
  default Source during(long t) {
    return this;
  }

  /** Null if the source has never heard of it. */
  @Nullable Attribute attribute(Symbol name);

  Collection<Attribute> attributes();

  /**
   * Whether a lookup ref may use it. It need not be unique in this view: merged streams each have
   * their own entity of a name, and values may have been shared before it was made unique.
   */
  default boolean identifies(Attribute attribute) {
    return attribute.unique();
  }

  /** An attribute's datoms by entity, then value, then time. */
  Cursor byEntity(Attribute attribute);

  /** An attribute's datoms by value, then entity, then time. */
  Cursor byValue(Attribute attribute);

  /** An entity's datoms, those of one attribute together. This cursor cannot seek. */
  Cursor of(long entity);

  /** Roughly how many datoms an attribute has between two values, inclusive; null is no bound. */
  long estimate(Attribute attribute, @Nullable Object low, @Nullable Object high);

  /** Roughly how many different values an attribute has. */
  long distinctValues(Attribute attribute);

  /** Roughly how many entities have an attribute. */
  long distinctEntities(Attribute attribute);
}
