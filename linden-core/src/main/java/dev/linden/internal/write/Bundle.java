package dev.linden.internal.write;

import dev.linden.internal.store.LogKey;
import dev.linden.internal.store.StepRow;
import dev.linden.internal.store.TupleRow;
import dev.linden.internal.store.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Writes that try their luck as one unit, which costs a store far less than as many. If that does
 * not win, each has to be sent by itself.
 */
final class Bundle {

  private final List<TupleRow> tuples = new ArrayList<>();
  private final List<StepRow> steps = new ArrayList<>();
  private long notBefore;
  private long notAfter = Long.MAX_VALUE;
  private @Nullable LogKey fence;
  private boolean possible = true;

  private Bundle() {}

  /** Null if any of the writes cannot share a unit. */
  static @Nullable Unit of(List<Write> writes) {
    Bundle all = new Bundle();
    writes.forEach(all::add);
    return all.possible
        ? new Unit(all.tuples, all.steps, List.of(), all.notBefore, all.notAfter, all.fence)
        : null;
  }

  private void add(Write write) {
    Unit unit = write.unit;
    fence = fence == null ? unit.unless() : fence;
    possible &=
        unit.entries().isEmpty()
            && !write.carries()
            && (unit.unless() == null || Objects.equals(unit.unless(), fence));
    notBefore = Math.max(notBefore, unit.notBefore());
    notAfter = Math.min(notAfter, unit.notAfter());
    for (int i = 0; i < unit.tuples().size(); i++) {
      tuples.add(unit.tuples().get(i));
    }
    for (int i = 0; i < unit.steps().size(); i++) {
      steps.add(unit.steps().get(i));
    }
  }
}
