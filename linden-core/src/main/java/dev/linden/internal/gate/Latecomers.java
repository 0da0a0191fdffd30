package dev.linden.internal.gate;

import dev.linden.internal.store.Change;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * The latest puts that may have gone ahead of the first tuple of an ordered group, by priority or
 * by a late commit. A group looks through them when it is next used, so a put costs the same
 * however many groups there are.
 */
final class Latecomers {

  private static final int KEPT = 1024;

  private final List<Change> puts = new ArrayList<>();
  private long count;

  void add(Change put) {
    if (count < KEPT) {
      puts.add(put);
    } else {
      puts.set((int) (count % KEPT), put);
    }
    count++;
  }

  /** How many there have ever been. */
  long count() {
    return count;
  }

  /** Goes through those after the first {@code seen}; false if some are no longer kept. */
  boolean replay(long seen, Consumer<Change> action) {
    if (count - seen > KEPT) {
      return false;
    }
    for (long i = seen; i < count; i++) {
      action.accept(puts.get((int) (i % KEPT)));
    }
    return true;
  }
}
