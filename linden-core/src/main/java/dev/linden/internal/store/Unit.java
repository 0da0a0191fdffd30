package dev.linden.internal.store;

import dev.linden.Event;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Rows that commit all or none, and only if {@code notBefore <= now < notAfter} by the store's
 * clock. A step's tuple is either stored already or in the same unit.
 *
 * @param unless the unit is a conflict if this entry was committed before the append began
 */
public record Unit(
    List<TupleRow> tuples,
    List<StepRow> steps,
    List<LogEntry> entries,
    long notBefore,
    long notAfter,
    @Nullable LogKey unless) {

  public Unit(
      List<TupleRow> tuples,
      List<StepRow> steps,
      List<LogEntry> entries,
      long notBefore,
      long notAfter) {
    this(tuples, steps, entries, notBefore, notAfter, null);
  }

  public static Unit of(List<TupleRow> tuples, List<StepRow> steps) {
    return new Unit(tuples, steps, List.of(), 0, Long.MAX_VALUE);
  }

  public static Unit of(StepRow step) {
    return of(List.of(), List.of(step));
  }

  public static Unit of(LogEntry entry) {
    return new Unit(List.of(), List.of(), List.of(entry), 0, Long.MAX_VALUE);
  }

  public Unit within(long notBefore, long notAfter) {
    return new Unit(tuples, steps, entries, notBefore, notAfter, unless);
  }

  public Unit unless(LogKey key) {
    return new Unit(tuples, steps, entries, notBefore, notAfter, key);
  }

  public boolean isOpenAt(long now) {
    return notBefore <= now && now < notAfter;
  }

  /**
   * The same unit with its tuples, and the steps of those tuples, in another slot. The step that
   * moves a carried tuple out of its old slot stays there.
   */
  public Unit puttingInto(int slot) {
    Set<UUID> put = tuples.stream().map(TupleRow::id).collect(Collectors.toSet());
    return new Unit(
        tuples.stream().map(tuple -> tuple.inSlot(slot)).toList(),
        steps.stream()
            .map(
                step ->
                    put.contains(step.tuple()) && step.event() != Event.MOVED
                        ? step.inSlot(slot)
                        : step)
            .toList(),
        entries,
        notBefore,
        notAfter,
        unless);
  }
}
