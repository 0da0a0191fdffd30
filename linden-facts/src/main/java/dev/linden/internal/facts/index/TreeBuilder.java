package dev.linden.internal.facts.index;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds a tree from left to right, out of datoms and whole subtrees, holding a node a level. */
final class TreeBuilder {

  /** The node that is being filled at one height. */
  private static final class Level {
    final Rows rows;
    long bulk;

    Level(int height) {
      rows = new Rows(height, 0);
    }
  }

  private final Sort sort;
  private final Shelf shelf;
  private final List<Level> levels = new ArrayList<>();

  TreeBuilder(Sort sort, Shelf shelf) {
    this.sort = sort;
    this.shelf = shelf;
  }

  void add(Rows datoms, int from, int to) {
    if (from == to) {
      return;
    }
    Level leaves = level(0);
    if (to - from == 1) {
      leaves.rows.add(datoms, from);
    } else {
      leaves.rows.addAll(datoms, from, to);
    }
    grow(leaves, to - from);
  }

  /** Moves the last datom elsewhere, if it is the assertion that a retraction retracts. */
  boolean takeBack(Rows retractions, int row, Rows elsewhere) {
    Level leaves = level(0);
    Rows rows = leaves.rows;
    int last = rows.size - 1;
    if (last < 0 || !rows.added(last) || sort.compareFact(rows, last, retractions, row) != 0) {
      return false;
    }
    elsewhere.add(rows, last);
    leaves.bulk -= shelf.bulk(rows, last, last + 1);
    rows.size--;
    return true;
  }

  /**
   * Adds a branch's child as it is.
   *
   * @return false if that would leave too small a node before it: then add its parts instead
   */
  boolean reuse(Rows branch, int child) {
    for (int height = 0; height < branch.height; height++) {
      Level level = level(height);
      if (level.rows.size > 0) {
        if (level.bulk < Shelf.FULL / 4) {
          return false;
        }
        close(level);
      }
    }
    adopt(branch, child, branch.children[child]);
    return true;
  }

  /** The root; null if nothing was added. */
  @Nullable Link finish() {
    for (int height = 0; height < levels.size(); height++) {
      Level level = levels.get(height);
      if (height > 0 && level.rows.size == 1 && isTop(height)) {
        return level.rows.children[0];
      } else if (level.rows.size > 0) {
        close(level);
      }
    }
    return null;
  }

  private boolean isTop(int height) {
    return levels.stream().skip(height + 1).allMatch(level -> level.rows.size == 0);
  }

  private void adopt(Rows first, int row, Link child) {
    Level level = level(child.height + 1);
    level.rows.add(first, row, child);
    grow(level, 1);
  }

  /** Leaves at least half a node behind, so that the next node is never too small. */
  private void grow(Level level, int added) {
    Rows rows = level.rows;
    level.bulk += shelf.bulk(rows, rows.size - added, rows.size);
    while (level.bulk > Shelf.FULL * 3 / 2) {
      int count = 0;
      int bulk = 0;
      for (; bulk < Shelf.FULL; count++) {
        bulk += shelf.bulk(rows, count, count + 1);
      }
      close(level, count, bulk);
    }
  }

  private void close(Level level) {
    close(level, level.rows.size, level.bulk);
  }

  private void close(Level level, int count, long bulk) {
    Rows node = level.rows.slice(0, count);
    level.rows.dropFirst(count);
    level.bulk -= bulk;
    adopt(node, 0, shelf.keep(node, sort));
  }

  private Level level(int height) {
    while (levels.size() <= height) {
      levels.add(new Level(levels.size()));
    }
    return levels.get(height);
  }
}
