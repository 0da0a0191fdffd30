package dev.linden.internal.store;

import dev.linden.Event;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What the feed says of one step.
 *
 * @param priority for a put; otherwise 0
 * @param signature for a put; otherwise null
 */
public record Change(
    UUID tuple,
    int number,
    Event event,
    long due,
    long expires,
    int priority,
    @Nullable Signature signature) {

  public static Change of(TupleRow row) {
    return new Change(
        row.id(), 0, Event.PUT, row.due(), row.expires(), row.priority(), row.signature());
  }

  public static Change of(StepRow step) {
    return new Change(
        step.tuple(), step.number(), step.event(), step.due(), step.expires(), 0, null);
  }

  /** The steps of tuples stored before; then the puts; then the steps of those puts. */
  public static List<Change> of(Unit unit) {
    List<Change> changes = new ArrayList<>(unit.tuples().size() + unit.steps().size());
    unit.tuples().forEach(row -> changes.add(of(row)));
    if (unit.steps().isEmpty()) {
      return changes;
    }
    Set<UUID> put =
        unit.tuples().isEmpty()
            ? Set.of()
            : unit.tuples().stream().map(TupleRow::id).collect(Collectors.toSet());
    int earlier = 0;
    for (StepRow step : unit.steps()) {
      changes.add(put.contains(step.tuple()) ? changes.size() : earlier++, of(step));
    }
    return changes;
  }

  /** When time alone next changes the tuple's state; see {@link Alarm#time}. */
  public long alarm(long since) {
    return Alarm.time(event, due, expires, since);
  }
}
