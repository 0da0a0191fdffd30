package dev.linden.internal.memory;

import dev.linden.internal.store.Change;
import dev.linden.internal.store.Micros;
import dev.linden.internal.store.Outcome;
import dev.linden.internal.store.Store;
import dev.linden.internal.store.Unit;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The storage of one space, which several nodes in one process can share. Thread-safe. */
public final class MemoryDatabase {

  // These three are guarded by this database's monitor.
  final Ring ring;
  final Feed feed = new Feed();
  final Logs logs = new Logs();

  final Map<String, byte[]> blobs = new ConcurrentHashMap<>();
  final Map<Store, Runnable> listeners = new ConcurrentHashMap<>();

  private final InstantSource clock;

  public MemoryDatabase(InstantSource clock) {
    this.clock = clock;
    this.ring = new Ring(now());
  }

  /** One more node's connection. Closing it leaves the database as it is. */
  public Store connect() {
    return new MemoryStore(this);
  }

  long now() {
    return Micros.of(clock.instant());
  }

  /** Commits the units that can win. {@code writer} is the store that may leave them out. */
  synchronized List<Outcome> commit(List<Unit> units, @Nullable Store writer) {
    long now = now();
    List<Outcome> outcomes = new ArrayList<>(units.size());
    List<Change> changes = new ArrayList<>(units.size());
    for (Unit unit : units) {
      Outcome outcome = judge(unit, now);
      if (outcome == Outcome.WON) {
        ring.add(unit);
        unit.entries().forEach(logs::add);
        changes.addAll(Change.of(unit));
      }
      outcomes.add(outcome);
    }
    feed.add(changes, ring.current(), writer);
    return outcomes;
  }

  /** Runs every listener but the writer's own. Not under the monitor: hints take other locks. */
  void hint(@Nullable Store writer) {
    listeners.forEach(
        (store, hint) -> {
          if (!store.equals(writer)) {
            hint.run();
          }
        });
  }

  private Outcome judge(Unit unit, long now) {
    if (!unit.isOpenAt(now)) {
      return Outcome.OUTSIDE_WINDOW;
    }
    if (ring.isStale(unit)) {
      return Outcome.STALE_SLOT;
    }
    return ring.holdsKeyOf(unit) || logs.holdsKeyOf(unit) ? Outcome.CONFLICT : Outcome.WON;
  }
}
