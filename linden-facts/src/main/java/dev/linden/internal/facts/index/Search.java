package dev.linden.internal.facts.index;

import java.util.function.IntPredicate;

/** Finds the first place of a range that is not before something, or else the range's end. */
final class Search {

  private Search() {}

  static int within(int from, int to, IntPredicate isBefore) {
    while (from < to) {
      int middle = (from + to) >>> 1;
      if (isBefore.test(middle)) {
        from = middle + 1;
      } else {
        to = middle;
      }
    }
    return from;
  }

  /** Gallops forward from a guess, in a time that follows the logarithm of the distance. */
  static int near(int guess, int from, int to, IntPredicate isBefore) {
    for (int step = 1; guess < to && isBefore.test(guess); step *= 2) {
      from = guess + 1;
      guess += step;
    }
    return within(from, Math.min(guess, to), isBefore);
  }

  /**
   * For entities, where the range's first is before the one sought and its last is not. They tend
   * to be evenly spread, so the first guess is seldom far out. This is the inner loop of most
   * joins.
   */
  static int entity(long[] entities, int from, int to, long sought) {
    int low = from;
    int high = to - 1;
    double share = (double) (sought - entities[low]) / (entities[high] - entities[low]);
    int probe = low + (int) (share * (high - low) + 0.5);
    for (int step = 1; high - low > 1; step *= 2) {
      probe = Math.max(low + 1, Math.min(high - 1, probe));
      if (entities[probe] < sought) {
        low = probe;
        probe += Math.min(step, (high - low) / 2);
      } else {
        high = probe;
        probe -= Math.min(step, (high - low) / 2);
      }
    }
    return high;
  }
}
