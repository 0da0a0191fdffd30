package dev.linden.internal.take;

import dev.linden.internal.thread.Outage;
import dev.linden.internal.thread.Threads;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Threads that read for waiters, so that a long scan holds up only those who wait for it. */
final class Readers {

  private static final int THREADS = 3;

  private final ScheduledExecutorService timer;
  private final Dispatcher dispatcher;
  private final Outage outage = new Outage("reading from the space");
  private final ExecutorService threads =
      Executors.newFixedThreadPool(THREADS, Threads.daemons("linden-reader"));

  Readers(ScheduledExecutorService timer, Dispatcher dispatcher) {
    this.timer = timer;
    this.dispatcher = dispatcher;
  }

  /**
   * Tries the read until it succeeds, and then runs what it returns under the dispatcher's lock.
   */
  void run(@Nullable Desk desk, Supplier<Runnable> read) {
    if (threads.isShutdown()) {
      return;
    }
    threads.execute(
        () -> {
          Runnable end;
          try {
            end = read.get();
            outage.succeeded();
          } catch (RuntimeException e) {
            end = () -> retry(desk, read, e);
          }
          dispatcher.update(end);
        });
  }

  private void retry(@Nullable Desk desk, Supplier<Runnable> read, RuntimeException failure) {
    if (!threads.isShutdown()) {
      if (desk != null) {
        dispatcher.failed(desk, failure);
      }
      var unused =
          timer.schedule(
              () -> dispatcher.update(() -> run(desk, read)),
              outage.failed(failure),
              TimeUnit.NANOSECONDS);
    }
  }

  void close() {
    dispatcher.update(threads::shutdown);
    try {
      threads.awaitTermination(
          250, TimeUnit.MILLISECONDS); // So that a scan's connection is not closed under it.
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
