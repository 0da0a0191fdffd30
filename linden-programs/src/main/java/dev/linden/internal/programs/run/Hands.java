package dev.linden.internal.programs.run;

import dev.linden.internal.thread.Outage;
import dev.linden.internal.thread.Threads;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** An evaluator's threads. No task waits in line for one, so nothing piles up. Thread-safe. */
public final class Hands {

  private final int count;
  private final Semaphore free;
  private final ExecutorService pool;
  private final Outage outage = new Outage("running programs");
  private volatile boolean closed;

  public Hands(int count) {
    this.count = count;
    this.free = new Semaphore(count, true);
    this.pool = Executors.newFixedThreadPool(count, Threads.daemons("linden-evaluator"));
  }

  public int free() {
    return free.availablePermits();
  }

  public boolean areIdle() {
    return free() == count;
  }

  public boolean areClosed() {
    return closed;
  }

  /** Waits for a thread to be free. */
  public void start(Runnable task) {
    free.acquireUninterruptibly();
    hand(task);
  }

  /** For a task's own further work, which must not wait for a thread. */
  public void startOrRun(Runnable task) {
    if (!closed && free.tryAcquire()) {
      hand(task);
    } else {
      attempt(task);
    }
  }

  private void hand(Runnable task) {
    Runnable whole =
        () -> {
          try {
            attempt(task);
          } finally {
            free.release();
          }
        };
    try {
      pool.execute(whole);
    } catch (RejectedExecutionException e) {
      whole.run(); // It may hold claims.
    }
  }

  private void attempt(Runnable task) {
    try {
      task.run();
      outage.succeeded();
    } catch (RuntimeException e) {
      if (!closed) {
        outage.failed(e);
      }
    }
  }

  /** Lets the running tasks end, for a while. */
  public void close(Duration patience) {
    closed = true;
    pool.shutdown();
    try {
      pool.awaitTermination(patience.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
