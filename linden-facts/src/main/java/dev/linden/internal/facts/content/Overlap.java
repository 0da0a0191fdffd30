package dev.linden.internal.facts.content;

import dev.linden.internal.thread.Threads;
import java.util.Collection;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/** Does several writes at once, since each mostly waits for a disk or a network. */
public final class Overlap {

  private static final int AT_ONCE = 16;

  private Overlap() {}

  /** Returns when all have ended, and then throws what one of them threw. */
  public static <T> void each(Collection<T> items, Consumer<T> write) {
    if (items.size() == 1) {
      items.forEach(write);
      return;
    }
    ExecutorService threads =
        Executors.newFixedThreadPool(AT_ONCE, Threads.daemons("linden-content"));
    try {
      CompletableFuture.allOf(
              items.stream()
                  .map(item -> CompletableFuture.runAsync(() -> write.accept(item), threads))
                  .toArray(CompletableFuture<?>[]::new))
          .join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    } finally {
      threads.shutdown();
    }
  }
}
