package dev.linden.internal.write;

import dev.linden.Event;
import dev.linden.internal.life.Item;
import dev.linden.internal.store.Enlistment;
import dev.linden.internal.store.LogEntry;
import dev.linden.internal.store.LogKey;
import dev.linden.internal.store.Outcome;
import dev.linden.internal.store.StepRow;
import dev.linden.internal.store.Store;
import dev.linden.internal.store.TupleRow;
import dev.linden.internal.store.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A unit on its way to the store, and then what became of it. One thread has it at a time. */
public final class Write {

  Unit unit;
  List<Item> items;
  Outcome outcome = Outcome.BUSY;
  @Nullable RuntimeException failure;

  /** {@code items} are the unit's tuples as they will stand if it wins. */
  public Write(Unit unit, List<Item> items) {
    this.unit = unit;
    this.items = items;
  }

  /** The last step of each item, which for some may be its put, with what their keys need. */
  public static Write of(List<Item> items) {
    List<TupleRow> tuples = new ArrayList<>();
    List<StepRow> steps = new ArrayList<>();
    for (Item item : items) {
      if (item.last().event() == Event.PUT) {
        tuples.add(item.row());
      } else {
        steps.add(item.last());
      }
    }
    return keyed(tuples, steps, items);
  }

  /** One further step for a tuple. */
  public static Write step(Item item, StepRow step) {
    return keyed(List.of(), List.of(step), List.of(item.after(step)));
  }

  /** Several further steps for a tuple. */
  public static Write steps(Item item, List<StepRow> steps) {
    return keyed(List.of(), steps, List.of(item.after(steps.get(steps.size() - 1))));
  }

  /** The steps that time has made due. The store's own clock has the last word on that. */
  public static Write overdue(Item item, List<StepRow> steps) {
    return steps(item, steps).within(steps.get(steps.size() - 1).at(), Long.MAX_VALUE);
  }

  private static Write keyed(List<TupleRow> tuples, List<StepRow> steps, List<Item> items) {
    List<LogEntry> entries =
        Keys.any(items)
            ? items.stream().map(Keys::entry).filter(Objects::nonNull).toList()
            : List.of();
    return new Write(new Unit(tuples, steps, entries, 0, Long.MAX_VALUE), items);
  }

  /** All of these writes of steps or none, with further log entries, and before a time. */
  public static Write together(List<Write> writes, List<LogEntry> more, long notAfter) {
    List<Unit> units = writes.stream().map(Write::unit).toList();
    Unit unit =
        new Unit(
            List.of(),
            units.stream().flatMap(one -> one.steps().stream()).toList(),
            Stream.concat(units.stream().flatMap(one -> one.entries().stream()), more.stream())
                .toList(),
            units.stream().mapToLong(Unit::notBefore).reduce(0, Math::max),
            units.stream().mapToLong(Unit::notAfter).reduce(notAfter, Math::min),
            units.get(0).unless());
    return new Write(unit, writes.stream().flatMap(write -> write.items.stream()).toList());
  }

  public Write within(long notBefore, long notAfter) {
    unit = unit.within(notBefore, notAfter);
    return this;
  }

  public Write unless(LogKey fence) {
    unit = unit.unless(fence);
    return this;
  }

  public Unit unit() {
    return unit;
  }

  public List<Item> items() {
    return items;
  }

  /** Never unknown: a commit that stays in doubt throws, as one that was refused does. */
  public Outcome outcome() {
    if (failure != null) {
      throw failure;
    }
    return outcome;
  }

  public @Nullable RuntimeException failure() {
    return failure;
  }

  public boolean won() {
    return outcome == Outcome.WON;
  }

  public boolean conflicted() {
    return outcome == Outcome.CONFLICT;
  }

  /** Roughly the bytes of its tuples' text. */
  long bytes() {
    return unit.tuples().isEmpty() ? 0 : unit.tuples().stream().mapToLong(TupleRow::size).sum();
  }

  void addWon(List<Item> won) {
    for (int i = 0; won() && i < items.size(); i++) {
      won.add(items.get(i));
    }
  }

  boolean isBusy() {
    return outcome == Outcome.BUSY && failure == null;
  }

  /** Moves its puts into the current slot; false if they are all there already. */
  public boolean redirect(int slot) {
    if (unit.tuples().stream().allMatch(tuple -> tuple.slot() == slot)) {
      return false;
    }
    Set<UUID> put = unit.tuples().stream().map(TupleRow::id).collect(Collectors.toSet());
    unit = unit.puttingInto(slot);
    items = items.stream().map(item -> put.contains(item.id()) ? item.inSlot(slot) : item).toList();
    return true;
  }

  /** Writes it in a caller's transaction, following the current slot. */
  public Outcome appendTo(Enlistment enlistment, Store store) {
    do {
      outcome = enlistment.append(unit);
    } while (outcome == Outcome.STALE_SLOT && redirect(store.slot()));
    return outcome;
  }

  /** Whether it carries a tuple forward into a newer slot. */
  public boolean carries() {
    return !unit.steps().isEmpty() && unit.steps().get(0).event() == Event.MOVED;
  }
}
