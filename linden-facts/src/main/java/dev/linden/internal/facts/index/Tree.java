package dev.linden.internal.facts.index;

import org.jspecify.annotations.Nullable;

/** An immutable B-tree of datoms: published, or all in memory. Without a root it is empty. */
record Tree(Sort sort, @Nullable Link root, Segments segments) {

  Summary summary() {
    return root == null ? Summary.NONE : root.summary;
  }

  Tree emptied() {
    return new Tree(sort, null, segments);
  }

  /**
   * The tree with more datoms, which shares every node that they leave alone.
   *
   * @param sorted datoms of which none is older than any of the same fact here
   * @param retracted if given, takes each assertion that meets its retraction, and that retraction
   */
  Tree with(Rows sorted, Shelf shelf, @Nullable Rows retracted) {
    return sorted.size == 0
        ? this
        : new Tree(sort, new Merge(this, sorted, shelf, retracted).run(), segments);
  }

  /** All of its datoms at once: for a tree in memory. */
  Rows rows() {
    Rows rows = new Rows(0, Math.toIntExact(summary().count()));
    if (root != null) {
      collect(root.node(segments), rows);
    }
    return rows;
  }

  private void collect(Rows node, Rows rows) {
    if (node.height == 0) {
      rows.addAll(node, 0, node.size);
    } else {
      for (int i = 0; i < node.size; i++) {
        collect(node.children[i].node(segments), rows);
      }
    }
  }

  /** How many datoms there are from one key to another, inclusive. It fetches a path for each. */
  long count(Key low, Key high) {
    return sum(root, low, high, false);
  }

  /** Roughly how many different second parts the datoms of a key's scope have. */
  long distinct(Key scope) {
    return Math.min(count(scope, scope), 1 + sum(root, scope, scope, true));
  }

  private long sum(@Nullable Link link, Key low, Key high, boolean changes) {
    if (link == null) {
      return 0;
    }
    Rows node = link.node(segments);
    int from = low.find(node, 0, node.size);
    int to = Search.within(from, node.size, i -> high.compare(node, i) <= 0);
    if (node.height == 0) {
      return changes ? Summary.of(node, from, to, sort).changes() : to - from;
    }
    Summary whole = Summary.of(node, from, to - 1, sort);
    return (changes ? whole.changes() : whole.count())
        + (from > 0 ? sum(node.children[from - 1], low, high, changes) : 0)
        + (to > from ? sum(node.children[to - 1], low, high, changes) : 0);
  }
}
