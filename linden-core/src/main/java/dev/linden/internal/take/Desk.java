package dev.linden.internal.take;

import dev.linden.internal.life.Item;
import dev.linden.internal.match.Lineup;
import dev.linden.internal.store.Position;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One template's lineup, and those who wait for it. Guarded by the {@link Dispatcher}. */
final class Desk {

  private static final long DETOUR = TimeUnit.MILLISECONDS.toNanos(250);

  final Lineup lineup;
  final Set<Waiter> readers = new LinkedHashSet<>();
  final Set<Waiter> takers = new LinkedHashSet<>();
  boolean refilling;

  private @Nullable Position detour;
  private long detourSince;

  Desk(Lineup lineup) {
    this.lineup = lineup;
  }

  Set<Waiter> queueOf(Waiter waiter) {
    return waiter.verb == Waiter.Verb.READ ? readers : takers;
  }

  /** Readers first, so that they see a tuple before a taker removes it. */
  List<Waiter> waiters() {
    return Stream.concat(readers.stream(), takers.stream()).toList();
  }

  boolean isIdle() {
    return readers.isEmpty() && takers.isEmpty() && !refilling;
  }

  /** Another node works at the head of the lineup: for a moment, work on a run further down. */
  void giveWay() {
    List<Item> items = List.copyOf(lineup.items());
    if (!items.isEmpty()) {
      detour = items.get(ThreadLocalRandom.current().nextInt(items.size())).row().position();
      detourSince = System.nanoTime();
    }
  }

  /** Lets the waiters try in turn, until there is nothing left for the others to find. */
  void serve(Consumer<Waiter> attempt) {
    List.copyOf(readers).forEach(attempt);
    Set<Waiter> tried = new HashSet<>();
    while (!lineup.isEmpty() || !(lineup.isComplete() || refilling)) {
      Waiter next =
          takers.stream()
              .filter(taker -> !taker.claiming && !tried.contains(taker))
              .findFirst()
              .orElse(null);
      if (next == null) {
        return;
      }
      tried.add(next);
      attempt.accept(next);
    }
  }

  Pick pick(Waiter waiter, Quarantine quarantine, long now) {
    if (detour != null && (waiter.take.ahead() > 0 || waiter.lostRaces > 1)) {
      Pick pick = Pick.from(lineup.itemsFrom(detour), waiter, quarantine, now);
      // A detour never passes over a higher priority.
      if (System.nanoTime() - detourSince < DETOUR
          && pick.enough()
          && !pick.items().isEmpty()
          && priority(pick.items()) == priority(lineup.items())) {
        return pick;
      }
      detour = null;
    }
    return Pick.from(lineup.items(), waiter, quarantine, now);
  }

  private static int priority(Collection<Item> items) {
    return items.iterator().next().row().priority();
  }
}
