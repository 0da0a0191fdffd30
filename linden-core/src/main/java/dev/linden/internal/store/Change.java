package dev.linden.internal.store;

import dev.linden.Event;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What the feed says of one step; or, as a notice, that an announced log has a new entry.
 *
 * @param priority for a put; otherwise 0
 * @param signature for a put; otherwise null
 * @param carried whether this is no new step, but the copy of the last one in a newer slot
 */
public record Change(
    UUID tuple,
    int slot,
    int number,
    Event event,
    long due,
    long expires,
    int priority,
    @Nullable Signature signature,
    boolean carried) {

  /** The names of the logs whose entries the feed announces start with this. */
  public static final String ANNOUNCED = "board/";

  private static final int NO_SLOT = -1;

  public static Change of(TupleRow row) {
    return new Change(
        row.id(),
        row.slot(),
        0,
        Event.PUT,
        row.due(),
        row.expires(),
        row.priority(),
        row.signature(),
        false);
  }

  public static Change of(StepRow step) {
    return new Change(
        step.tuple(),
        step.slot(),
        step.number(),
        step.event(),
        step.due(),
        step.expires(),
        0,
        null,
        false);
  }

  /**
   * The steps of tuples stored before; then the puts; then the steps of those puts; then the
   * notices. A unit that carries a tuple forward is one change.
   */
  public static List<Change> of(Unit unit) {
    List<Change> changes = new ArrayList<>(unit.tuples().size() + unit.steps().size());
    if (unit.tuples().isEmpty() || unit.steps().isEmpty()) {
      unit.steps().forEach(step -> changes.add(of(step)));
      unit.tuples().forEach(row -> changes.add(of(row)));
    } else if (addInOrder(unit, changes)) {
      return List.of(changes.get(changes.size() - 1).asCarried());
    }
    for (LogEntry entry : unit.entries()) {
      if (entry.name().startsWith(ANNOUNCED)) {
        changes.add(
            new Change(
                new UUID(0, 0),
                NO_SLOT,
                entry.name().hashCode(),
                Event.EXTENDED,
                0,
                0,
                0,
                null,
                false));
      }
    }
    return changes;
  }

  /** Returns whether the unit carries a tuple forward. */
  private static boolean addInOrder(Unit unit, List<Change> changes) {
    Set<UUID> put = unit.tuples().stream().map(TupleRow::id).collect(Collectors.toSet());
    List<Change> later = new ArrayList<>();
    unit.tuples().forEach(row -> later.add(of(row)));
    boolean carries = false;
    for (StepRow step : unit.steps()) {
      if (step.event() == Event.MOVED && put.contains(step.tuple())) {
        carries = true;
      } else {
        (put.contains(step.tuple()) ? later : changes).add(of(step));
      }
    }
    changes.addAll(later);
    return carries;
  }

  private Change asCarried() {
    return new Change(tuple, slot, number, event, due, expires, priority, signature, true);
  }

  /** Then {@link #number} is the hash code of the log's name, and nothing else means anything. */
  public boolean isNotice() {
    return slot == NO_SLOT;
  }

  /** Rises with each step of a tuple, and each time that it is carried forward. */
  public static long version(int slot, int number) {
    return (long) slot << Integer.SIZE | number;
  }

  public long version() {
    return version(slot, number);
  }

  /** When time alone next changes the tuple's state; see {@link Alarm#time}. */
  public long alarm(long since) {
    return Alarm.time(event, due, expires, since);
  }

  /** The same change to the tuple whose id comes that much later. */
  public Change repeated(int later) {
    UUID id = new UUID(tuple.getMostSignificantBits(), tuple.getLeastSignificantBits() + later);
    return new Change(id, slot, number, event, due, expires, priority, signature, carried);
  }

  /** Whether this equals {@code first.repeated(later)}. */
  public boolean repeats(Change first, int later) {
    return tuple.getLeastSignificantBits() == first.tuple.getLeastSignificantBits() + later
        && tuple.getMostSignificantBits() == first.tuple.getMostSignificantBits()
        && version() == first.version()
        && event == first.event
        && due == first.due
        && expires == first.expires
        && priority == first.priority
        && carried == first.carried
        && Objects.equals(signature, first.signature);
  }
}
