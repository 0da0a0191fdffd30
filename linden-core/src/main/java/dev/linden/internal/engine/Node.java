package dev.linden.internal.engine;

import dev.linden.StoreException;
import dev.linden.internal.claim.Holds;
import dev.linden.internal.claim.Renewer;
import dev.linden.internal.claim.Settler;
import dev.linden.internal.life.Item;
import dev.linden.internal.look.Watches;
import dev.linden.internal.store.Store;
import dev.linden.internal.take.Dispatcher;
import dev.linden.internal.take.Follower;
import dev.linden.internal.take.Roster;
import dev.linden.internal.take.Sweeper;
import dev.linden.internal.thread.Loop;
import dev.linden.internal.thread.Threads;
import dev.linden.internal.write.Appender;
import dev.linden.internal.write.Committer;
import dev.linden.internal.write.Mint;
import java.util.List;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One process's machinery for one space, wired up. Each part starts its threads on first use. */
final class Node implements Appender.Witness {

  private static final Logger LOG = LoggerFactory.getLogger(Node.class);
  private static final long TIDY_PAUSE = TimeUnit.SECONDS.toNanos(10);

  final Store store;
  final Mint mint;
  final Appender appender;
  final Committer committer;
  final Roster roster;
  final Dispatcher dispatcher;
  final Follower follower;
  final Renewer renewer;
  final Settler settler;
  final Watches watches;
  final Callbacks callbacks = new Callbacks();

  final Holds holds = new Holds();
  private final ScheduledThreadPoolExecutor timer =
      new ScheduledThreadPoolExecutor(1, Threads.daemons("linden-timer"));
  private final Loop tidier = new Loop("linden-tidier", this::tidyNowAndThen);
  private final AtomicBoolean following = new AtomicBoolean();
  private final long openedAt = System.nanoTime();
  private volatile boolean endedAny;

  Node(Store store) {
    this.store = new PatientStore(store);
    timer.setRemoveOnCancelPolicy(true);
    mint = new Mint(store);
    appender = new Appender(store, this);
    committer = new Committer(appender);
    roster = new Roster(this.store, committer);
    dispatcher = new Dispatcher(store, committer, timer, this::nudgeFollower);
    follower =
        new Follower(
            store,
            dispatcher,
            new Sweeper(store, appender, roster, holds::renews),
            changes -> changes.forEach(holds::heard));
    renewer = new Renewer(store, appender, holds, callbacks);
    settler = new Settler(this.store, committer, mint, holds);
    watches = new Watches(this.store);
  }

  /** Makes this a node that follows the feed and sweeps, if it is not one yet. */
  void follow() {
    if (!following.get() && following.compareAndSet(false, true)) {
      store.listen(this::hint);
      follower.nudge();
      tidier.start();
    }
  }

  /** There may be news in the feed. */
  void hint() {
    if (following.get()) {
      follower.nudge();
      watches.nudge();
    }
  }

  private void nudgeFollower() {
    follower.nudge();
  }

  @Override
  public Consumer<List<Item>> expect() {
    Consumer<List<Item>> learn = dispatcher.expect();
    return items -> {
      for (Item item : items) {
        holds.saw(item);
        if (!endedAny && item.last().event().isEnding()) {
          endedAny = true;
          tidier.start();
        }
      }
      learn.accept(items);
      watches.nudge();
    };
  }

  @Override
  public void doubt() {
    follower.doubt();
  }

  private long tidyNowAndThen() {
    if (System.nanoTime() - openedAt > TIDY_PAUSE) {
      tidy();
    }
    return TIDY_PAUSE;
  }

  private void tidy() {
    try {
      store.tidy();
    } catch (StoreException e) {
      LOG.debug("tidying is left for another time", e);
    }
  }

  void close() {
    watches.close();
    dispatcher.close();
    callbacks.drain(); // They give back what arrived for takers who had left.
    committer.close();
    renewer.close();
    follower.close();
    tidier.stop();
    timer.shutdownNow();
    if (endedAny) {
      tidy();
    }
    store.close();
  }
}
