package dev.linden.internal.write;

import dev.linden.internal.life.Item;
import dev.linden.internal.store.Outcome;
import dev.linden.internal.store.StepRow;
import dev.linden.internal.store.TupleRow;
import dev.linden.internal.store.Unit;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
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

  /** One further step for a tuple. */
  public static Write step(Item item, StepRow step) {
    return new Write(Unit.of(step), List.of(item.after(step)));
  }

  /** Several further steps for a tuple. */
  public static Write steps(Item item, List<StepRow> steps) {
    return new Write(Unit.of(List.of(), steps), List.of(item.after(steps.get(steps.size() - 1))));
  }

  /** The steps that time has made due. The store's own clock has the last word on that. */
  public static Write overdue(Item item, List<StepRow> steps) {
    Write write = steps(item, steps);
    write.unit = write.unit.within(steps.get(steps.size() - 1).at(), Long.MAX_VALUE);
    return write;
  }

  public static Write put(List<Item> items) {
    return new Write(Unit.of(items.stream().map(Item::row).toList(), List.of()), items);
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
}
