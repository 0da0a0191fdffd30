package dev.linden.internal.server.http;

import dev.linden.internal.desk.Question;
import dev.linden.internal.server.access.Pass;
import dev.linden.internal.thread.Threads;
import dev.linden.internal.value.Durations;
import dev.linden.internal.value.Limits;
import dev.linden.internal.wire.FactRoutes;
import dev.linden.internal.wire.Sheet;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/**
 * Runs the queries of all doors, on threads that answer no other request. A query that is brief
 * never waits; those that are not take turns, and leave one core free. Thread-safe.
 */
public final class Queries {
  private static final int MOST = 256;
  private static final long TURN = TimeUnit.MILLISECONDS.toNanos(25);

  private final Room room = new Room("queries", Room.HEAP / 8, Room.HEAP / 8 / MOST);
  private final Executor threads = Executors.newCachedThreadPool(Threads.daemons("linden-query"));
  private final Semaphore cores =
      new Semaphore(Math.max(1, Runtime.getRuntime().availableProcessors() - 1), true);
  private final AtomicInteger running = new AtomicInteger();
  private volatile boolean closed;

  /**
   * Cancelling the future stops the query, as does the end of the token.
   *
   * @param work is given the check that its query must run
   */
  public <T> CompletableFuture<T> run(Pass pass, Question question, Function<Runnable, T> work) {
    return run(pass, question.timeout(), question.size(), work);
  }

  /** The same, for work that asks several things. The size is of its request. */
  public <T> CompletableFuture<T> run(
      Pass pass, Duration timeout, long size, Function<Runnable, T> work) {
    if (timeout.compareTo(FactRoutes.LONGEST_TIMEOUT) > 0) {
      throw new Limits.Exceeded(
          "the timeout is over a server's limit of "
              + Durations.format(FactRoutes.LONGEST_TIMEOUT)
              + ": run a longer query on the store, or on a copy that linden follow makes");
    }
    Runnable leave = room.enter(pass, size);
    Run<T> run = new Run<>(pass, timeout);
    running.incrementAndGet();
    threads.execute(
        () -> {
          try {
            run.perform(work);
          } finally {
            running.decrementAndGet();
            leave.run();
          }
        });
    return run.result;
  }

  int count() {
    return running.get();
  }

  void close() {
    closed = true;
  }

  private final class Run<T> {
    private final CompletableFuture<T> result = new CompletableFuture<>();
    private final Pass pass;
    private final long deadline;
    private long turnEnds = System.nanoTime() + TURN;
    private boolean hasCore;

    Run(Pass pass, Duration timeout) {
      this.pass = pass;
      this.deadline = System.nanoTime() + timeout.toNanos();
    }

    void perform(Function<Runnable, T> work) {
      try {
        T answer;
        try {
          answer = work.apply(this::check);
        } finally {
          giveWay();
        }
        if (!result.complete(answer) && answer instanceof Sheet unwanted) {
          unwanted.close();
        }
      } catch (RuntimeException | Error e) {
        result.completeExceptionally(e);
      }
    }

    /** Past the deadline it needs no turn, since it has only to find that its time is up. */
    private void check() {
      if (System.nanoTime() - turnEnds < 0) {
        return;
      }
      giveWay();
      checkWanted();
      try {
        hasCore = cores.tryAcquire(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
      } catch (InterruptedException e) {
        throw Refusal.stopping();
      }
      checkWanted();
      turnEnds = System.nanoTime() + TURN;
    }

    private void checkWanted() {
      pass.check();
      if (closed || result.isCancelled()) {
        throw Refusal.stopping();
      }
    }

    private void giveWay() {
      if (hasCore) {
        hasCore = false;
        cores.release();
      }
    }
  }
}
