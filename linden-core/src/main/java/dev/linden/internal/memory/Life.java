package dev.linden.internal.memory;

import dev.linden.internal.store.StepRow;
import dev.linden.internal.store.Stored;
import dev.linden.internal.store.TupleRow;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A tuple and its steps in one slot. Not thread-safe. */
final class Life {

  TupleRow tuple;

  /** The same tuple in the slot that it was carried from, until that is recycled. */
  @Nullable Life earlier;

  /** In order of number, without step 0. */
  private final List<StepRow> steps = new ArrayList<>(2);

  Life(TupleRow tuple) {
    this.tuple = tuple;
  }

  void add(StepRow step) {
    steps.add(countUpTo(step.number()), step);
  }

  StepRow last() {
    return steps.isEmpty() ? tuple.put() : steps.get(steps.size() - 1);
  }

  @Nullable StepRow step(int number) {
    int count = countUpTo(number);
    if (count == 0) {
      return number == 0 ? tuple.put() : null;
    }
    StepRow step = steps.get(count - 1);
    return step.number() == number ? step : null;
  }

  Stored stored() {
    return new Stored(tuple, last());
  }

  void erase() {
    tuple = tuple.erased();
    steps.replaceAll(StepRow::erased);
  }

  /** Lets go of the earlier life in the oldest slot, if there is one. */
  void forget(int oldestSlot) {
    if (earlier != null && earlier.tuple.slot() == oldestSlot) {
      earlier = null;
    } else if (earlier != null) {
      earlier.forget(oldestSlot);
    }
  }

  /** How many steps have at most this number. Counted from the end, where nearly all calls fall. */
  private int countUpTo(int number) {
    int count = steps.size();
    while (count > 0 && steps.get(count - 1).number() > number) {
      count--;
    }
    return count;
  }
}
