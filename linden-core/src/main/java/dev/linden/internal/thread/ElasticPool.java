package dev.linden.internal.thread;

import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Threads for tasks that may block, even on each other. There are at most a few dozen while tasks
 * keep finishing, and more only when all are stuck. Idle threads end.
 */
public final class ElasticPool implements Executor {

  private static final int USUAL = 32;
  private static final long STUCK = TimeUnit.MILLISECONDS.toNanos(20);

  private final ThreadPoolExecutor threads;
  private final Loop watchdog;

  public ElasticPool(String name) {
    threads =
        new ThreadPoolExecutor(
            USUAL, USUAL, 10, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), Threads.daemons(name));
    threads.allowCoreThreadTimeOut(true);
    watchdog = new Loop(name + "-watchdog", this::growIfStuck);
  }

  @Override
  public void execute(Runnable task) {
    threads.execute(task);
    watchdog.nudge();
  }

  private long growIfStuck() {
    while (!threads.getQueue().isEmpty()) {
      long finished = threads.getCompletedTaskCount();
      Threads.pause(STUCK);
      if (finished == threads.getCompletedTaskCount()) {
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
