package dev.linden.internal.write;

import dev.linden.internal.store.LogEntry;
import dev.linden.internal.store.StepKey;
import dev.linden.internal.store.StepRow;
import dev.linden.internal.store.Store;
import dev.linden.internal.store.Unit;
import java.util.List;

/**
 * What the store shows of a write whose commit broke off. Ids and tokens are made by the writer, so
 * a write can tell its own rows from a rival's.
 */
record Evidence(Store store) {

  boolean isStored(Write write) {
    Unit unit = write.unit;
    if (write.carries()) {
      // A rival's carry into the same slot wrote the same rows, and counts as well.
      StepRow moved = unit.steps().get(0);
      return store.steps(List.of(new StepKey(moved.tuple(), moved.number() - 1))).stream()
          .anyMatch(copy -> copy.slot() == unit.tuples().get(0).slot());
    } else if (!unit.tuples().isEmpty()) {
      return !store.find(List.of(unit.tuples().get(0).id())).rows().isEmpty();
    } else if (!unit.steps().isEmpty()) {
      StepRow step = unit.steps().get(unit.steps().size() - 1);
      // It may have been carried since. But any node makes the same lapse, so without a token one
      // in a newer slot may be a rival's, and the tuple is then not where this write left it.
      return store.steps(List.of(step.key())).stream()
          .anyMatch(stored -> step.equals(step.token() == 0 ? stored : stored.inSlot(step.slot())));
    }
    LogEntry entry = unit.entries().get(0);
    return store.log(entry.name(), entry.number(), 1).contains(entry);
  }

  /** Whether the rows that would show that it was stored may have been recycled. */
  boolean isForgotten(Write write) {
    int oldest = store.layout().oldest().number();
    return write.unit.tuples().stream().anyMatch(tuple -> tuple.slot() < oldest)
        || write.unit.steps().stream().anyMatch(step -> step.slot() < oldest);
  }
}
