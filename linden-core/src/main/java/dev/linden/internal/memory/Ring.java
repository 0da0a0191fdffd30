package dev.linden.internal.memory;

import dev.linden.Dials;
import dev.linden.Event;
import dev.linden.internal.store.Layout;
import dev.linden.internal.store.Position;
import dev.linden.internal.store.StepKey;
import dev.linden.internal.store.StepRow;
import dev.linden.internal.store.TupleRow;
import dev.linden.internal.store.Unit;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The tuples and steps of every slot. Its maps hold each tuple's newest life. Not thread-safe. */
final class Ring {

  final Map<UUID, Life> byId = new HashMap<>();
  final NavigableMap<Position, Life> all = new TreeMap<>();
  final NavigableMap<Position, Life> unfinished = new TreeMap<>();

  /** For each slot, how many tuples each event has ended. */
  private final Map<Integer, Map<Event, Long>> endings = new HashMap<>();

  /** Volatile, so that {@link #current} needs no lock. */
  private volatile Slots slots = new Slots(0, 0);

  private final NavigableMap<Integer, Layout.Slot> times = new TreeMap<>();
  Dials dials = Dials.DEFAULT;

  Ring(long now) {
    times.put(0, new Layout.Slot(0, now, 0));
  }

  Layout layout() {
    return new Layout(dials, List.copyOf(times.values()));
  }

  int current() {
    return slots.current();
  }

  boolean isStale(Unit unit) {
    return !slots.admit(unit);
  }

  boolean holdsKeyOf(Unit unit) {
    for (TupleRow tuple : unit.tuples()) {
      if (life(tuple.id(), tuple.slot()) != null) {
        return true;
      }
    }
    for (StepRow step : unit.steps()) {
      Life life = life(step.tuple(), step.slot());
      if (life != null && life.step(step.number()) != null) {
        return true;
      }
    }
    return false;
  }

  void add(Unit unit) {
    unit.tuples().forEach(this::add);
    unit.steps().forEach(this::add);
  }

  private void add(TupleRow tuple) {
    Life life = new Life(tuple);
    Position position = tuple.position();
    life.earlier = byId.put(tuple.id(), life);
    all.put(position, life);
    unfinished.put(position, life);
  }

  private void add(StepRow step) {
    Life life = Objects.requireNonNull(life(step.tuple(), step.slot()), "a step without a tuple");
    life.add(step);
    if (step.event().isEnding()) {
      unfinished.remove(life.tuple.position(), life);
      endings
          .computeIfAbsent(step.slot(), slot -> new EnumMap<>(Event.class))
          .merge(step.event(), 1L, Long::sum);
    }
  }

  @Nullable StepRow step(StepKey key) {
    for (Life life = byId.get(key.tuple()); life != null; life = life.earlier) {
      StepRow step = life.step(key.number());
      if (step != null) {
        return step;
      }
    }
    return null;
  }

  void erase(UUID id) {
    Life newest = byId.get(id);
    if (newest != null && newest.last().event().isEnding()) {
      for (Life life = newest; life != null; life = life.earlier) {
        life.erase();
      }
    }
  }

  Map<Event, Long> endings() {
    Map<Event, Long> totals = new EnumMap<>(Event.class);
    for (Map<Event, Long> counts : endings.values()) {
      counts.forEach((event, count) -> totals.merge(event, count, Long::sum));
    }
    totals.remove(Event.MOVED);
    return totals;
  }

  boolean seal(int slot, long now) {
    if (!slots.canSeal(slot, dials)) {
      return false;
    }
    slots = new Slots(slots.oldest(), slot + 1);
    times.put(slot + 1, new Layout.Slot(slot + 1, now, 0));
    return true;
  }

  boolean markDrained(int slot, long now) {
    if (!slots.isSealed(slot) || holdsUnfinished(slot)) {
      return false;
    }
    times.computeIfPresent(
        slot,
        (number, old) -> old.drainedAt() != 0 ? old : new Layout.Slot(slot, old.openedAt(), now));
    return true;
  }

  boolean recycle(int slot) {
    if (!slots.canRecycle(slot) || holdsUnfinished(slot)) {
      return false;
    }
    slots = new Slots(slot + 1, slots.current());
    times.remove(slot);
    endings.remove(slot);
    all.values().removeIf(life -> life.tuple.slot() == slot);
    byId.values().removeIf(life -> life.tuple.slot() == slot);
    byId.values().forEach(life -> life.forget(slot));
    return true;
  }

  private boolean holdsUnfinished(int slot) {
    return unfinished.values().stream().anyMatch(life -> life.tuple.slot() == slot);
  }

  private @Nullable Life life(UUID id, int slot) {
    Life life = byId.get(id);
    while (life != null && life.tuple.slot() != slot) {
      life = life.earlier;
    }
    return life;
  }
}
