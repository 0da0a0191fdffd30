package dev.linden.internal.take;

import dev.linden.Event;
import dev.linden.Take;
import dev.linden.internal.life.Item;
import dev.linden.internal.match.Lineup;
import dev.linden.internal.match.Matcher;
import dev.linden.internal.match.View;
import dev.linden.internal.store.Change;
import dev.linden.internal.store.Outcome;
import dev.linden.internal.store.StepRow;
import dev.linden.internal.store.Store;
import dev.linden.internal.store.Unit;
import dev.linden.internal.write.Committer;
import dev.linden.internal.write.Write;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Answers waiters from the node's {@link View}, and claims for them. Its lock guards the view and
 * everything else in this package, and is never held during I/O.
 */
public final class Dispatcher {

  private static final int MAX_REFUSALS = 3;

  private final Store store;
  private final Committer committer;
  private final ScheduledExecutorService timer;
  private final Refiller refiller;
  private final Rounds rounds;
  private final Set<Lineup> changed = new LinkedHashSet<>();
  private final Matcher matcher = new Matcher(changed::add);
  private final Desks desks = new Desks(matcher);
  private final Quarantine quarantine = new Quarantine();
  private final Sight sight;
  private boolean closed;

  /** {@code nudge} asks the follower for a round. */
  public Dispatcher(
      Store store, Committer committer, ScheduledExecutorService timer, Runnable nudge) {
    this.store = store;
    this.committer = committer;
    this.timer = timer;
    this.rounds = new Rounds(nudge);
    this.sight = new Sight(new View(matcher), nudge);
    this.refiller = new Refiller(store, matcher, sight.view(), timer, this);
  }

  // Waiters

  public synchronized void enter(Waiter waiter) {
    if (closed) {
      throw closed();
    }
    Desk desk = desks.use(waiter.take.template());
    desk.queueOf(waiter).add(waiter);
    rounds.outdate(waiter);
    sight.used();
    attempt(waiter);
    if (!waiter.timedOut
        && !waiter.answer.isDone()
        && !waiter.take.waiting().equals(Take.FOREVER)) {
      waiter.timer =
          timer.schedule(
              () -> update(() -> timeOut(waiter)),
              waiter.take.waiting().toNanos(),
              TimeUnit.NANOSECONDS);
    }
  }

  /** Ends a wait. Returns false if tuples are, or may be, on their way: then an answer follows. */
  public synchronized boolean withdraw(Waiter waiter) {
    if (waiter.claiming || waiter.answer.isDone()) {
      waiter.withdrawn = true;
      return false;
    }
    fail(waiter, cancelled());
    return true;
  }

  /**
   * Puts a tuple and claims it in the same commit, if it is next for a taker who waits here.
   *
   * @return null, having done nothing, if there is no such taker
   */
  public synchronized @Nullable CompletableFuture<List<Write>> putAndClaim(Item item) {
    long now = store.now();
    Waiter waiter = sight.isClearAt(now) && item.isReady(now) ? desks.nextInLine(item) : null;
    if (waiter == null || !rounds.isUpToDate(waiter)) {
      return null;
    }
    StepRow step = waiter.step(item, now);
    return commit(
        waiter,
        List.of(new Write(Unit.of(List.of(item.row()), List.of(step)), List.of(item.after(step)))));
  }

  private void timeOut(Waiter waiter) {
    waiter.timeOut();
    attempt(waiter);
  }

  /** Answers the waiter if it can, and otherwise asks for whatever it lacks. */
  private void attempt(Waiter waiter) {
    Desk desk = desks.find(waiter.take.template());
    if (desk == null || waiter.claiming || waiter.answer.isDone()) {
      return;
    }
    if (!sight.isClearAt(waiter.calledAt)) {
      rounds.hold(waiter);
      return;
    }
    desk.lineup.want(waiter.take.max() + waiter.take.ahead());
    long now = store.now();
    Pick pick = desk.pick(waiter, quarantine, now);
    // The store checks a claim, so that may rest on an old view. A read, or finding too few, may
    // not.
    boolean trusted =
        pick.enough()
            && waiter.verb != Waiter.Verb.READ
            && waiter.lostRaces == 0
            && sight.hasAlarms();
    boolean outdated = !trusted && !rounds.isUpToDate(waiter);
    boolean unseen = !pick.enough() && !desk.lineup.isComplete();
    if (outdated) {
      rounds.hold(waiter);
    }
    if (!outdated && !unseen) {
      give(waiter, pick, now);
    }
    if (unseen
        || (desk.lineup.isRunningLow()
            && !matcher.isFull()
            && desks.find(waiter.take.template()) != null)) {
      refiller.refill(desks.use(waiter.take.template()));
    }
  }

  private void give(Waiter waiter, Pick pick, long now) {
    if (waiter.verb != Waiter.Verb.READ && !pick.items().isEmpty()) {
      List<Write> writes = new ArrayList<>(pick.items().size());
      for (Item item : pick.items()) {
        matcher.reserve(item);
        quarantine.enter(item, waiter);
        writes.add(waiter.claim(item, now));
      }
      var unused = commit(waiter, writes);
    } else if (pick.enough() || waiter.timedOut || !pick.items().isEmpty()) {
      answer(waiter, pick.items());
    }
  }

  private CompletableFuture<List<Write>> commit(Waiter waiter, List<Write> writes) {
    waiter.claiming = true;
    return committer.submit(writes, () -> update(() -> committed(waiter, writes)));
  }

  private void committed(Waiter waiter, List<Write> writes) {
    waiter.claiming = false;
    List<Item> won = new ArrayList<>(writes.size());
    RuntimeException failure = null;
    boolean raced = false;
    for (Write write : writes) {
      Item item = write.items().get(0);
      matcher.unreserve(item.id(), item.last().number());
      if (write.won()) {
        won.add(item);
        continue;
      }
      if (quarantine.leave(item.id())) {
        changeAll();
      }
      failure = write.failure() != null ? write.failure() : failure;
      if (write.failure() == null && write.outcome() == Outcome.CONFLICT) {
        raced = true; // The feed will tell what became of it.
      } else {
        sight.view().recheck(item.id(), item.last().number());
      }
    }
    if (raced) {
      desks.use(waiter.take.template()).giveWay();
    }
    if (!won.isEmpty()) {
      answer(waiter, won);
    } else if (waiter.withdrawn) {
      fail(waiter, closed ? closed() : cancelled());
    } else if (failure != null && (waiter.timedOut || waiter.givesUpOn(failure))) {
      fail(waiter, failure);
    } else if (!raced && waiter.timedOut && waiter.lostRaces > MAX_REFUSALS) {
      answer(waiter, won); // By the store's clock, what it found is not ready.
    } else {
      waiter.lostRaces++;
      rounds.outdate(waiter);
      rounds.hold(waiter);
    }
  }

  private void answer(Waiter waiter, List<Item> items) {
    leave(waiter);
    waiter.answer.complete(items);
  }

  private void fail(Waiter waiter, RuntimeException failure) {
    leave(waiter);
    waiter.answer.completeExceptionally(failure);
  }

  private void leave(Waiter waiter) {
    if (waiter.timer != null) {
      waiter.timer.cancel(false);
    }
    rounds.forget(waiter);
    Desk desk = desks.use(waiter.take.template());
    desk.queueOf(waiter).remove(waiter);
    desks.rest(desk);
  }

  private static RuntimeException closed() {
    return new IllegalStateException("the space is closed");
  }

  private static RuntimeException cancelled() {
    return new CancellationException("the wait was cancelled");
  }

  // What the follower, the refiller and the writers report

  /** Makes a change under the lock, then serves those who may gain by it. */
  synchronized void update(Runnable change) {
    change.run();
    while (!changed.isEmpty()) {
      Lineup lineup = changed.iterator().next();
      changed.remove(lineup);
      Desk desk = desks.find(lineup.template());
      if (desk != null) {
        desk.serve(this::attempt);
      }
    }
    sight.wakeForAlarms();
  }

  private void changeAll() {
    desks.all().forEach(desk -> changed.add(desk.lineup));
  }

  /** Begins a fetch or a write. The result is to be given the tuples as they then stand. */
  public synchronized Consumer<List<Item>> expect() {
    View.Trip trip = sight.view().begin();
    return items ->
        update(
            () -> {
              sight.view().learn(trip, sight.isLive() ? items : List.of(), store.now());
              items.forEach(item -> stepped(item.id(), item.last().number(), item.last().event()));
            });
  }

  /** Applies changes from the feed, and returns the tuples that must be fetched. */
  synchronized List<UUID> hear(List<Change> changes) {
    List<UUID> wanted = sight.view().hear(changes, store.now());
    update(
        () -> changes.forEach(change -> stepped(change.tuple(), change.number(), change.event())));
    return wanted;
  }

  private void stepped(UUID id, int number, Event event) {
    if (quarantine.stepped(id, number, event)) {
      changeAll();
    }
  }

  Sight sight() {
    return sight;
  }

  synchronized void beginRound() {
    rounds.begin();
  }

  /** Returns whether anyone is likely to gain by another round soon. */
  synchronized boolean endRound() {
    matcher.fetched();
    sight.endRound();
    update(() -> rounds.end().forEach(this::attempt));
    return sight.wasUsed() || desks.anyInUse();
  }

  /** Drops the view, and has every waiter look afresh. */
  synchronized void restart(boolean live) {
    sight.restart(live);
    update(() -> desks.all().forEach(desk -> desk.waiters().forEach(this::attempt)));
  }

  /** A refill has ended, or is to be tried again. */
  void refilled(Desk desk) {
    desk.waiters().forEach(this::attempt);
    desks.rest(desk);
  }

  /** The store has failed one desk's waiters, or if that is null, all of them. */
  synchronized void failed(@Nullable Desk only, RuntimeException failure) {
    for (Desk desk : only == null ? desks.all() : List.of(only)) {
      desk.waiters().stream()
          .filter(waiter -> !waiter.claiming && waiter.givesUpOn(failure))
          .forEach(waiter -> fail(waiter, failure));
    }
  }

  /** Ends every wait, and returns once the claims under way have been answered. */
  public void close() {
    List<Waiter> waiters;
    synchronized (this) {
      closed = true;
      failed(null, closed());
      waiters = desks.all().stream().flatMap(desk -> desk.waiters().stream()).toList();
      waiters.forEach(waiter -> waiter.withdrawn = true);
    }
    waiters.forEach(waiter -> waiter.answer.exceptionally(failure -> List.of()).join());
    refiller.close();
  }
}
