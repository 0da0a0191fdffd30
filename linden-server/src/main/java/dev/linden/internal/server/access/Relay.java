package dev.linden.internal.server.access;

import dev.linden.Space;
import dev.linden.Watch;
import dev.linden.internal.thread.Threads;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A wait that also ends when its token does. Ending it early ends the wait behind it; if tuples are
 * already on their way it cannot be ended, so that none is lost.
 */
final class Relay<T> extends CompletableFuture<T> {

  private final Future<?> behind;

  private Relay(Future<?> behind) {
    this.behind = behind;
  }

  static <A, T> CompletableFuture<T> of(
      Pass pass, CompletableFuture<A> wait, Function<A, T> shown) {
    Relay<T> relay = new Relay<>(wait);
    Watch ending = pass.onEnd(() -> relay.completeExceptionally(pass.refusal()));
    var unused =
        wait.thenApply(shown)
            .whenComplete(
                (answer, failure) -> {
                  ending.close();
                  if (!wait.isCancelled()) {
                    relay.answer(answer, failure);
                  }
                });
    return relay;
  }

  /** Blocks as the methods of {@link Space} do: an interrupt ends the wait, if it still can. */
  static <T> T await(CompletableFuture<T> wait) {
    try {
      return wait.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      wait.cancel(false);
      return Threads.join(wait);
    } catch (ExecutionException e) {
      return Threads.join(wait);
    }
  }

  private void answer(T answer, @Nullable Throwable failure) {
    if (failure == null) {
      super.complete(answer);
    } else {
      super.completeExceptionally(Objects.requireNonNullElse(failure.getCause(), failure));
    }
  }

  @Override
  public boolean cancel(boolean mayInterrupt) {
    return behind.cancel(false) && super.cancel(mayInterrupt);
  }

  @Override
  public boolean complete(T value) {
    return behind.cancel(false) && super.complete(value);
  }

  @Override
  public boolean completeExceptionally(Throwable failure) {
    return behind.cancel(false) && super.completeExceptionally(failure);
  }
}
