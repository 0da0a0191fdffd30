package dev.linden.internal.facts.index;

/**
 * What is known of some datoms without fetching them.
 *
 * @param changes how often the first two parts differ between neighbours in a leaf
 * @param first the earliest transaction
 * @param last the latest transaction
 */
record Summary(long count, long changes, long first, long last) {

  static final Summary NONE = new Summary(0, 0, Long.MAX_VALUE, Long.MIN_VALUE);

  /** Of the rows of a leaf from {@code from} to {@code to}, or of those children of a branch. */
  static Summary of(Rows node, int from, int to, Sort sort) {
    long count = 0;
    long changes = 0;
    long first = NONE.first;
    long last = NONE.last;
    for (int i = from; i < to; i++) {
      if (node.height > 0) {
        Summary child = node.children[i].summary;
        count += child.count;
        changes += child.changes;
        first = Math.min(first, child.first);
        last = Math.max(last, child.last);
      } else {
        count++;
        changes += i > from && changes(node, i, sort) ? 1 : 0;
        first = Math.min(first, node.t(i));
        last = Math.max(last, node.t(i));
      }
    }
    return new Summary(count, changes, first, last);
  }

  /** Plain equality is near enough for an estimate, and fetches no spilled value. */
  private static boolean changes(Rows leaf, int row, Sort sort) {
    return sort == Sort.AVE
        ? !leaf.values[row].equals(leaf.values[row - 1])
        : leaf.entities[row] != leaf.entities[row - 1];
  }
}
