package dev.linden.internal.thread;

import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A daemon thread that does its chore when nudged or when it is time. The first nudge starts it.
 */
public final class Loop {

  /** A pause that only a nudge ends. */
  public static final long UNTIL_NUDGED = Long.MAX_VALUE;

  private static final Logger LOG = LoggerFactory.getLogger(Loop.class);

  private final Thread thread;
  private final LongSupplier chore;
  private final AtomicBoolean started = new AtomicBoolean();
  private final Semaphore nudges = new Semaphore(0);
  private volatile boolean stopped;

  /** The chore returns how many nanoseconds to pause for. */
  public Loop(String name, LongSupplier chore) {
    this.thread = Threads.daemons(name).newThread(this::run);
    this.chore = chore;
  }

  /** The chore will begin at least once after this call. */
  public void nudge() {
    if (nudges.availablePermits() == 0) {
      nudges.release();
    }
    start();
  }

  public void start() {
    if (!started.get() && started.compareAndSet(false, true)) {
      thread.start();
    }
  }

  /** No further chore begins. */
  public void stop() {
    stopped = true;
    nudges.release();
  }

  /** Also waits a while for the chore under way, so that its connection is not closed under it. */
  public void stop(Duration wait) {
    stop();
    try {
      if (!Thread.currentThread().equals(thread)) {
        thread.join(wait.toMillis());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void run() {
    while (!stopped) {
      nudges.drainPermits();
      long pause = TimeUnit.SECONDS.toNanos(1);
      try {
        pause = chore.getAsLong();
      } catch (RuntimeException | Error e) {
        if (!stopped) {
          LOG.error("{} failed, and will try again", thread.getName(), e);
        }
      }
      try {
        if (!stopped && nudges.tryAcquire(pause, TimeUnit.NANOSECONDS)) {
          nudges.drainPermits();
        }
      } catch (InterruptedException e) {
        LOG.debug("{} takes an interrupt as a nudge", thread.getName(), e);
      }
    }
  }
}
