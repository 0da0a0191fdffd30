package dev.linden.internal.engine;

import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/** The future of a read or take. If the caller ends it first, the wait behind it ends too. */
final class Wait<T> extends CompletableFuture<T> {

  private final BooleanSupplier withdraw;
  private final Runnable abandoned;

  /** Whether the space or the caller has decided how it ends. */
  private boolean decided;

  Wait(BooleanSupplier withdraw, Runnable abandoned) {
    this.withdraw = withdraw;
    this.abandoned = abandoned;
  }

  void answer(T value) {
    if (decide()) {
      super.complete(value);
    }
  }

  void failWith(Throwable failure) {
    if (decide()) {
      super.completeExceptionally(failure);
    }
  }

  @Override
  public boolean cancel(boolean mayInterrupt) {
    return abandon() ? super.cancel(mayInterrupt) : isCancelled();
  }

  @Override
  public boolean complete(T value) {
    return abandon() && super.complete(value);
  }

  @Override
  public boolean completeExceptionally(Throwable failure) {
    return abandon() && super.completeExceptionally(failure);
  }

  private synchronized boolean abandon() {
    if (decided || !withdraw.getAsBoolean()) {
      return false;
    }
    decided = true;
    abandoned.run();
    return true;
  }

  private synchronized boolean decide() {
    boolean undecided = !decided;
    decided = true;
    return undecided;
  }
}
