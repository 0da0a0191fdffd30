package dev.linden.internal.facts.index;

import org.jspecify.annotations.Nullable;

/**
 * The start of a datom in some order. Its first part is the <em>scope</em>: an attribute, or in
 * {@link Sort#EAV} an entity. A cursor keeps one key, and changes the rest to seek.
 */
final class Key {

  final Sort sort;
  private final long scope;
  private long entity = Long.MIN_VALUE;
  private @Nullable Object value;

  Key(Sort sort, long scope) {
    this.sort = sort;
    this.scope = scope;
  }

  Key entity(long entity) {
    this.entity = entity;
    return this;
  }

  /** Null stands for any value. */
  Key value(@Nullable Object value) {
    this.value = value;
    return this;
  }

  /** Negative for a row before the scope, and positive for one after it. */
  int compareScope(Rows rows, int row) {
    return Long.compare(sort == Sort.EAV ? rows.entities[row] : rows.attributes[row], scope);
  }

  /** Negative for a row before the key, and zero for one that starts with it. */
  int compare(Rows rows, int row) {
    int order = compareScope(rows, row);
    if (order == 0 && entity != Long.MIN_VALUE) {
      order = Long.compare(rows.entities[row], entity);
    }
    return order != 0 || value == null ? order : Spilled.compare(rows.values[row], value);
  }

  /** The first row of a range that is not before the key, or else the range's end. */
  int find(Rows rows, int from, int to) {
    while (from < to) {
      int middle = (from + to) >>> 1;
      if (compare(rows, middle) < 0) {
        from = middle + 1;
      } else {
        to = middle;
      }
    }
    return from;
  }

  /** As {@link #find}, for rows in the scope of which the first is before the key, but not all. */
  int findInside(Rows rows, int from, int to) {
    return sort == Sort.AEV && value == null
        ? Search.entity(rows.entities, from, to, entity)
        : find(rows, from, to);
  }
}
