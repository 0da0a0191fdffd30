package dev.linden.internal.facts.index;

/**
 * The datoms of several trees, in order. It works in <em>runs</em>: neighbours in one leaf with
 * nothing from another tree between them. Within a run, a move compares nothing across trees.
 */
final class MergeCursor extends RowCursor {

  private final Walker[] walkers;
  private final Key key;
  private final boolean cancels;

  private boolean started;

  /** Where the run ends. Its walker, the leader, stays put until then. */
  private int end;

  private int leader = -1;

  /**
   * @param cancels whether an assertion and its retraction, in different trees, hide each other
   */
  MergeCursor(Dictionary dictionary, Walker[] walkers, Key key, boolean cancels) {
    super(dictionary);
    this.walkers = walkers;
    this.key = key;
    this.cancels = cancels;
  }

  Sort sort() {
    return key.sort;
  }

  @Override
  public boolean next() {
    return ++row < end || nextRun();
  }

  @Override
  public boolean seekEntity(long entity) {
    long[] entities = rows.entities;
    if (row < end && entities[row] < entity) {
      if (row + 1 < end && entities[row + 1] >= entity) {
        row++;
        return true;
      } else if (entities[end - 1] >= entity) {
        row = Search.entity(entities, row, end, entity);
        return true;
      }
    }
    key.entity(entity).value(null);
    return seek();
  }

  @Override
  public boolean seek(long entity, Object value) {
    key.entity(entity).value(value);
    return seek();
  }

  @Override
  public boolean seekValue(Object value) {
    key.value(value);
    if (row < end && key.compare(rows, row) < 0 && key.compare(rows, end - 1) >= 0) {
      row = Search.near(row + 1, row + 1, end, i -> key.compare(rows, i) < 0);
      return true;
    }
    return seek();
  }

  private boolean seek() {
    started = true;
    for (Walker walker : walkers) {
      walker.seek();
    }
    return pickRun();
  }

  private boolean nextRun() {
    if (!started) {
      return seek();
    } else if (leader >= 0) {
      walkers[leader].moveTo(end);
    }
    return pickRun();
  }

  private boolean pickRun() {
    while (true) {
      Walker first = null;
      Walker second = null;
      leader = -1;
      for (int i = 0; i < walkers.length; i++) {
        Walker walker = walkers[i];
        if (!walker.isOnRow()) {
          continue;
        }
        if (first == null || isBefore(walker, first)) {
          second = first;
          first = walker;
          leader = i;
        } else if (second == null || isBefore(walker, second)) {
          second = walker;
        }
      }
      if (first == null) {
        row = end = 0;
        return false;
      }
      rows = first.leaf;
      row = first.row;
      end = second == null ? first.end : endBefore(second, first.end);
      if (end > row || second == null) {
        return true;
      } else if (!cancels || second.leaf.added(second.row)) {
        end++;
        return true;
      }
      first.moveTo(first.row + 1);
      second.moveTo(second.row + 1);
    }
  }

  /** Where the rows end that are of earlier facts than the one that a rival is on. */
  private int endBefore(Walker rival, int limit) {
    Sort sort = key.sort;
    if (sort.compareFact(rows, limit - 1, rival.leaf, rival.row) < 0) {
      return limit;
    }
    return Search.near(row, row, limit, i -> sort.compareFact(rows, i, rival.leaf, rival.row) < 0);
  }

  private boolean isBefore(Walker a, Walker b) {
    return key.sort.compare(a.leaf, a.row, b.leaf, b.row) < 0;
  }
}
