package dev.linden.internal.engine;

import dev.linden.internal.thread.ElasticPool;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs users' code off the engine's threads, so that it may block or call the space. */
public final class Callbacks implements Executor {

  private static final long DRAIN_SECONDS = 5;

  private static final Executor THREADS =
      new ElasticPool("linden-callback"); // Never shut down, so a late callback still runs.

  private final Queue<CompletableFuture<?>> cleanUps = new ConcurrentLinkedQueue<>();

  @Override
  public void execute(Runnable callback) {
    THREADS.execute(callback);
  }

  /** The same outcome, on a thread where it is safe to block. */
  public <T> CompletableFuture<T> relay(CompletableFuture<T> inner) {
    if (hasSucceeded(inner)) {
      return inner;
    }
    CompletableFuture<T> outer = new CompletableFuture<>();
    var unused =
        inner.whenCompleteAsync(
            (value, failure) ->
                settle(outer::complete, outer::completeExceptionally, value, failure),
            this);
    return outer;
  }

  /**
   * The same for a wait, which the caller may end early by cancelling or completing the future.
   *
   * @param withdraw asks to end the wait, and says whether the caller's ending may stand
   * @param giveBack is given an answer that came too late
   */
  public <T> CompletableFuture<T> relay(
      CompletableFuture<T> inner, BooleanSupplier withdraw, Consumer<T> giveBack) {
    if (hasSucceeded(inner)) {
      return inner;
    }
    Wait<T> outer = new Wait<>(withdraw, () -> cleanUp(inner.thenAcceptAsync(giveBack, this)));
    var unused =
        inner.whenCompleteAsync(
            (value, failure) -> settle(outer::answer, outer::failWith, value, failure), this);
    return outer;
  }

  /** Then whatever follows runs on the caller's own thread. */
  private static boolean hasSucceeded(CompletableFuture<?> future) {
    return future.isDone() && !future.isCompletedExceptionally();
  }

  private static <T> void settle(
      Consumer<T> answer, Consumer<Throwable> fail, T value, @Nullable Throwable failure) {
    if (failure == null) {
      answer.accept(value);
    } else {
      fail.accept(
          failure instanceof CompletionException && failure.getCause() != null
              ? failure.getCause()
              : failure);
    }
  }

  private void cleanUp(CompletableFuture<?> cleanUp) {
    cleanUps.removeIf(Future::isDone);
    cleanUps.add(cleanUp);
  }

  /** Waits a little for late answers to be given back. */
  public void drain() {
    if (!cleanUps.isEmpty()) {
      CompletableFuture.allOf(cleanUps.toArray(CompletableFuture<?>[]::new))
          .orTimeout(DRAIN_SECONDS, TimeUnit.SECONDS)
          .exceptionally(failure -> null)
          .join();
    }
  }
}
