package dev.linden.internal.server.access;

import dev.linden.Entry;
import dev.linden.Presence;
import dev.linden.RingStatus;
import dev.linden.State;
import dev.linden.Stats;
import dev.linden.internal.json.RecordShape;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToLongFunction;

/** Adds up {@link Stats} from the entries that a token may read. */
final class Census {

  private static final int MAX_KINDS = 1000;

  private final List<Presence> workers;
  private final Instant now;
  private final Map<State, Long> states = new EnumMap<>(State.class);
  private final Map<String, Stats.Backlog> kinds = new TreeMap<>();

  Census(List<Presence> workers, Instant now) {
    this.workers = workers;
    this.now = now;
  }

  /** One unfinished tuple. */
  void add(Entry entry) {
    State state = entry.state();
    boolean ready = state == State.READY;
    boolean served = workers.stream().anyMatch(worker -> worker.template().matches(entry));
    String kind = RecordShape.kindOf(entry.tuple());
    states.merge(state, 1L, Long::sum);
    kinds.merge(
        kinds.size() < MAX_KINDS || kinds.containsKey(kind) ? kind : "",
        new Stats.Backlog(
            ready ? 1 : 0,
            state == State.DELAYED ? 1 : 0,
            state == State.CLAIMED ? 1 : 0,
            state == State.DEAD ? 1 : 0,
            ready && !served ? 1 : 0,
            ready ? waited(entry) : Duration.ZERO),
        Census::sum);
  }

  /** An entry does not say when a back-off ended, so that counts as waiting. */
  private Duration waited(Entry entry) {
    Instant due = entry.putAt().plus(entry.tuple().policy().delay());
    Instant since = Collections.max(List.of(due, entry.changedAt()));
    return since.isAfter(now) ? Duration.ZERO : Duration.between(since, now);
  }

  private static Stats.Backlog sum(Stats.Backlog a, Stats.Backlog b) {
    return new Stats.Backlog(
        a.ready() + b.ready(),
        a.delayed() + b.delayed(),
        a.claimed() + b.claimed(),
        a.dead() + b.dead(),
        a.unserved() + b.unserved(),
        Collections.max(List.of(a.oldestReady(), b.oldestReady())));
  }

  Stats stats(ToLongFunction<State> countFinished, RingStatus ring) {
    for (State state : State.values()) {
      states.putIfAbsent(state, state.isFinished() ? countFinished.applyAsLong(state) : 0);
    }
    return new Stats(
        now, Collections.unmodifiableMap(states), Collections.unmodifiableMap(kinds), ring);
  }
}
