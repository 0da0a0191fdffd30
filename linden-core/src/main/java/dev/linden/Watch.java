package dev.linden;

import java.util.concurrent.CompletableFuture;

/** A running {@link Watcher}. */
public interface Watch extends AutoCloseable {

  /**
   * Stops it soon, and completes the future then. A watch of a store first tells the steps that
   * were taken before this call, and perhaps some later ones; any other stops at once.
   */
  default CompletableFuture<?> finish() {
    close();
    return CompletableFuture.completedFuture(true);
  }

  /** Stops it. A step that is being delivered is the last. */
  @Override
  void close();
}
