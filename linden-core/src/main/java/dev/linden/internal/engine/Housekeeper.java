package dev.linden.internal.engine;

import dev.linden.StoreException;
import dev.linden.internal.ring.Rotator;
import dev.linden.internal.store.Store;
import dev.linden.internal.thread.Loop;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The chores that keep a store small and its scans short, done now and then by the nodes that take.
 */
final class Housekeeper {

  private static final Logger LOG = LoggerFactory.getLogger(Housekeeper.class);
  private static final long TIDY_PAUSE = TimeUnit.SECONDS.toNanos(10);

  private static final long FIRST_PAUSE = TimeUnit.MILLISECONDS.toNanos(500);
  private static final long LAST_TURN_MILLIS = 200;

  private final Store store;
  private final Rotator rotator;
  private final long openedAt = System.nanoTime();
  private final Loop loop = new Loop("linden-housekeeper", this::keepHouse);
  private long tidiedAt = System.nanoTime();
  private volatile boolean endedAny;

  Housekeeper(Store store, Rotator rotator) {
    this.store = store;
    this.rotator = rotator;
  }

  void start() {
    loop.start();
  }

  void nudge() {
    loop.nudge();
  }

  /** This node has ended a tuple. */
  void ended() {
    if (!endedAny) {
      endedAny = true;
      start();
    }
  }

  private long keepHouse() {
    if (System.nanoTime() - openedAt < FIRST_PAUSE) {
      return FIRST_PAUSE;
    }
    quietly(rotator::turn);
    if (System.nanoTime() - tidiedAt > TIDY_PAUSE) {
      tidiedAt = System.nanoTime();
      quietly(store::tidy);
      quietly(store::prune);
    }
    return Math.min(TIDY_PAUSE, rotator.pause().toNanos());
  }

  private static void quietly(Runnable chore) {
    try {
      chore.run();
    } catch (StoreException e) {
      LOG.debug("a chore is left for another time", e);
    }
  }

  /**
   * A short-lived process never gets to its first round of chores, so it does a short one as it
   * goes.
   */
  void close() {
    if (endedAny || System.nanoTime() - openedAt > FIRST_PAUSE) {
      CompletableFuture.delayedExecutor(LAST_TURN_MILLIS, TimeUnit.MILLISECONDS, Runnable::run)
          .execute(rotator::stop);
    }
    loop.stop(Duration.ofSeconds(2));
    if (endedAny && System.nanoTime() - openedAt < TIDY_PAUSE) {
      quietly(rotator::turn);
      quietly(store::prune);
    }
    quietly(rotator::close);
    if (endedAny) {
      quietly(store::tidy);
    }
  }
}
