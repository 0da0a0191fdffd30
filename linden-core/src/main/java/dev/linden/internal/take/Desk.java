package dev.linden.internal.take;

import dev.linden.Template;
import dev.linden.internal.board.Ranking;
import dev.linden.internal.life.Item;
import dev.linden.internal.match.Lineup;
import dev.linden.internal.store.Position;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A lineup, and those who wait for it from one seat. Guarded by the {@link Dispatcher}. */
final class Desk {

  private static final long DETOUR = TimeUnit.MILLISECONDS.toNanos(250);

  /** Waiters share a desk if the same tuples are open to them. Readers have no seat. */
  record Key(Template template, Ranking.@Nullable Seat seat) {}

  final Key key;
  final Lineup lineup;
  final Lot lot;
  final Set<Waiter> waiters = new LinkedHashSet<>();
  final Sharing sharing = new Sharing();
  boolean refilling;

  private @Nullable Position detour;
  private long detourSince;

  /** {@code onStir} is told when a gate that held tuples back may have opened. */
  Desk(Key key, Lineup lineup, Consumer<Lineup> onStir) {
    this.key = key;
    this.lineup = lineup;
    this.lot = new Lot(() -> onStir.accept(lineup));
  }

  boolean isIdle() {
    return waiters.isEmpty() && !refilling;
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
    boolean all = lot.wasPending();
    Waiter first = waiters.stream().filter(waiter -> !waiter.claiming).findFirst().orElse(null);
    if (first != null) {
      attempt.accept(first);
    }
    if (waiters.size() > (waiters.contains(first) ? 1 : 0) && (all || mayHaveMore())) {
      for (Waiter waiter : List.copyOf(waiters)) {
        if (all || mayHaveMore()) {
          attempt.accept(waiter);
        }
      }
    }
  }

  private boolean mayHaveMore() {
    return !lineup.isEmpty() || !(lineup.isComplete() || refilling);
  }

  /** {@code chooser} picks among tuples in order. */
  Pick pick(Waiter waiter, Function<Collection<Item>, Pick> chooser) {
    if (detour != null && !waiter.keepsOrder()) {
      Pick pick = chooser.apply(lineup.itemsFrom(detour));
      // A detour never passes over a higher priority.
      if (System.nanoTime() - detourSince < DETOUR
          && pick.isEnough()
          && !pick.items.isEmpty()
          && priority(pick.items) == priority(lineup.items())) {
        return pick;
      }
      detour = null;
    }
    return chooser.apply(lineup.items());
  }

  private static int priority(Collection<Item> items) {
    return items.iterator().next().row().priority();
  }
}
