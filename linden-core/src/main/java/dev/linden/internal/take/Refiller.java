package dev.linden.internal.take;

import dev.linden.internal.life.Item;
import dev.linden.internal.match.Matcher;
import dev.linden.internal.match.Refill;
import dev.linden.internal.match.View;
import dev.linden.internal.store.Page;
import dev.linden.internal.store.Position;
import dev.linden.internal.store.Store;
import dev.linden.internal.thread.Outage;
import dev.linden.internal.thread.Threads;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Moves frontiers on, on threads of its own, so that a long scan holds up only those who need it.
 */
final class Refiller {

  /** A scan also brings what is nearly due, in case the estimate of the store's time steps back. */
  static final long SLACK = 100_000;

  private static final int THREADS = 3;

  private final Store store;
  private final Matcher matcher;
  private final View view;
  private final ScheduledExecutorService timer;
  private final Dispatcher dispatcher;
  private final Outage outage = new Outage("reading from the space");
  private final ExecutorService threads =
      Executors.newFixedThreadPool(THREADS, Threads.daemons("linden-refiller"));
  private boolean fillingSieve;

  Refiller(
      Store store,
      Matcher matcher,
      View view,
      ScheduledExecutorService timer,
      Dispatcher dispatcher) {
    this.store = store;
    this.matcher = matcher;
    this.view = view;
    this.timer = timer;
    this.dispatcher = dispatcher;
  }

  /** Called under the dispatcher's lock. */
  void refill(Desk desk) {
    if (!desk.refilling) {
      desk.refilling = true;
      start(
          matcher.beginRefill(desk.lineup),
          desk,
          () -> {
            desk.refilling = false;
            dispatcher.refilled(desk);
          });
      fillSieve();
    }
  }

  private void fillSieve() {
    Refill refill = fillingSieve ? null : matcher.beginSieveRefill();
    if (refill != null) {
      fillingSieve = true;
      start(
          refill,
          null,
          () -> {
            fillingSieve = false;
            fillSieve();
          });
    }
  }

  private void start(Refill refill, @Nullable Desk desk, Runnable then) {
    View.Trip trip = view.begin();
    if (!threads.isShutdown()) {
      threads.execute(() -> read(trip, refill, desk, then));
    }
  }

  private void read(View.Trip trip, Refill refill, @Nullable Desk desk, Runnable then) {
    List<Item> items;
    Position end;
    try {
      List<UUID> ids = refill.ids();
      Page page =
          ids == null
              ? store.scan(refill.scan(store.now() + SLACK))
              : ids.isEmpty() ? new Page(List.of(), false) : store.find(ids);
      items = page.rows().stream().map(Item::of).toList();
      end = page.more() ? page.last().tuple().position() : refill.end();
      outage.succeeded();
    } catch (RuntimeException e) {
      dispatcher.update(() -> failed(trip, refill, desk, then, e));
      return;
    }
    dispatcher.update(
        () -> {
          view.refilled(trip, refill, items, end, store.now());
          then.run();
        });
  }

  private void failed(
      View.Trip trip, Refill refill, @Nullable Desk desk, Runnable then, RuntimeException failure) {
    if (threads.isShutdown()) {
      return;
    }
    view.refilled(trip, refill, List.of(), refill.after(), store.now());
    if (desk != null) {
      dispatcher.failed(desk, failure);
    }
    var unused =
        timer.schedule(() -> dispatcher.update(then), outage.failed(failure), TimeUnit.NANOSECONDS);
  }

  void close() {
    dispatcher.update(threads::shutdown);
  }
}
