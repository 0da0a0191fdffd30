package dev.linden.internal.facts.index;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;

/**
 * The datoms that are not yet published, in one order. Adding to it only notes them: they are
 * sorted into its trees when it is first read, many transactions at once. Thread-safe.
 */
final class Novelty {

  private sealed interface State {}

  private record Noted(Novelty earlier, Rows datoms) implements State {}

  /**
   * @param live assertions that hold, and retractions of published assertions
   * @param past assertions that are retracted, and their retractions
   * @param attributes those that have datoms in either; never changed
   */
  record Sorted(Tree live, Tree past, BitSet attributes) implements State {

    Sorted with(Rows datoms) {
      BitSet more = (BitSet) attributes.clone();
      for (int row = 0; row < datoms.size; row++) {
        more.set(datoms.attributes[row]);
      }
      Rows retracted = new Rows(0, 0);
      Tree nowLive = live.with(Sorter.sorted(datoms, live.sort()), Shelf.MEMORY, retracted);
      return new Sorted(nowLive, past.with(retracted, Shelf.MEMORY, null), more);
    }
  }

  private volatile State state;

  private Novelty(State state) {
    this.state = state;
  }

  static Novelty none(Tree empty) {
    return new Novelty(new Sorted(empty, empty, new BitSet()));
  }

  Novelty with(Rows datoms) {
    return new Novelty(new Noted(this, datoms));
  }

  Sorted sorted() {
    return state instanceof Sorted sorted ? sorted : sort();
  }

  private synchronized Sorted sort() {
    Deque<Rows> batches = new ArrayDeque<>();
    int count = 0;
    State at = state;
    for (; at instanceof Noted noted; at = noted.earlier.state) {
      batches.push(noted.datoms);
      count += noted.datoms.size;
    }
    Rows all = new Rows(0, count);
    batches.forEach(batch -> all.addAll(batch, 0, batch.size));
    Sorted sorted = ((Sorted) at).with(all);
    state = sorted;
    return sorted;
  }
}
