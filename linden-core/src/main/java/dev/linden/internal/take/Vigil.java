package dev.linden.internal.take;

import dev.linden.TakeAll;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** A wait for a set of tuples that holds a thread only while it searches. Thread-safe. */
public final class Vigil<T> {
  private final CompletableFuture<List<T>> answer = new CompletableFuture<>();
  private final long start = System.nanoTime();
  private final TakeAll take;
  private final Supplier<List<T>> search;
  private final Executor executor;
  private final Pulse.Listener news;

  /** Completing it starts the next search. */
  private volatile CompletableFuture<Boolean> alarm = new CompletableFuture<>();

  private volatile boolean withdrawn;

  /** {@code search} claims a set without waiting, or returns nothing. */
  public Vigil(TakeAll take, Supplier<List<T>> search, Pulse pulse, Executor executor) {
    this.take = take;
    this.search = search;
    this.executor = executor;
    this.news = pulse.new Listener(take.templates(), this::wake);
  }

  public CompletableFuture<List<T>> start() {
    executor.execute(this::look);
    return answer.whenComplete((won, failure) -> news.close());
  }

  /** No further search begins. */
  public void withdraw() {
    withdrawn = true;
    wake();
  }

  private void wake() {
    alarm.complete(true);
  }

  private void look() {
    CompletableFuture<Boolean> next = new CompletableFuture<>();
    alarm = next;
    try {
      news.await(0);
      long searchedAt = System.nanoTime();
      List<T> won = withdrawn ? List.of() : search.get();
      long left = take.waiting().toNanos() - (System.nanoTime() - start);
      if (withdrawn || !won.isEmpty() || left <= 0) {
        answer.complete(won);
      } else {
        long pause = Math.max(Gatherer.POLL, 10 * (System.nanoTime() - searchedAt));
        var unused =
            next.completeOnTimeout(true, Math.min(left, pause), TimeUnit.NANOSECONDS)
                .thenRunAsync(this::look, executor);
      }
    } catch (InterruptedException | RuntimeException e) {
      answer.completeExceptionally(e);
    }
  }
}
