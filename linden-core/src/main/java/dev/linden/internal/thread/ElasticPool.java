package dev.linden.internal.thread;

import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/**
 * Threads for tasks that may block, even on each other. There are at most a few dozen while tasks
 * keep finishing, and more only when all are stuck. Idle threads end.
 */
public final class ElasticPool implements Executor {

  private static final int USUAL = 32;
  private static final long STUCK = TimeUnit.MILLISECONDS.toNanos(20);

  /** Even a commit may be waiting for a task, which holds a transaction that is in its way. */
  private static final long STUCK_IN_A_CALL = TimeUnit.SECONDS.toNanos(5);

  private static final ThreadLocal<ElasticPool> OWNER = new ThreadLocal<>();

  private final AtomicInteger calls = new AtomicInteger();
  private final ThreadPoolExecutor threads;
  private final Loop watchdog;

  public ElasticPool(String name) {
    ThreadFactory factory = work -> Threads.daemons(name).newThread(() -> own(work));
    threads =
        new ThreadPoolExecutor(
            USUAL, USUAL, 10, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), factory);
    threads.allowCoreThreadTimeOut(true);
    watchdog = new Loop(name + "-watchdog", this::growIfStuck);
  }

  private void own(Runnable work) {
    OWNER.set(this);
    work.run();
  }

  /**
   * Waits for what needs no other task, such as a commit or a reply. However slow the machine is, a
   * pool does not take that for being stuck.
   */
  public static <T> T awaitCall(Supplier<T> wait) {
    ElasticPool pool = OWNER.get();
    if (pool == null) {
      return wait.get();
    }
    pool.calls.incrementAndGet();
    try {
      return wait.get();
    } finally {
      pool.calls.decrementAndGet();
    }
  }

  @Override
  public void execute(Runnable task) {
    threads.execute(task);
    watchdog.nudge();
  }

  private long growIfStuck() {
    long stuck = 0;
    while (!threads.getQueue().isEmpty()) {
      long finished = threads.getCompletedTaskCount();
      Threads.pause(STUCK);
      stuck = finished == threads.getCompletedTaskCount() ? stuck + STUCK : 0;
      if (stuck >= (calls.get() == 0 ? STUCK : STUCK_IN_A_CALL)) {
        stuck = 0;
        threads.setMaximumPoolSize(threads.getMaximumPoolSize() + USUAL);
        threads.setCorePoolSize(threads.getMaximumPoolSize());
      }
    }
    if (threads.getActiveCount() < USUAL && threads.getCorePoolSize() > USUAL) {
      threads.setCorePoolSize(USUAL);
      threads.setMaximumPoolSize(USUAL);
    }
    return Loop.UNTIL_NUDGED;
  }
}
