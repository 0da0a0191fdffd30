package dev.linden.cli.output;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Redraws a line five times a second, and blanks it at the end. */
final class Ticker implements Terminal.Progress {

  private final CountDownLatch closed = new CountDownLatch(1);
  private final CompletableFuture<?> drawing;

  Ticker(Supplier<String> line, Consumer<String> screen) {
    drawing =
        CompletableFuture.runAsync(
            () -> draw(line, screen), task -> new Thread(task, "linden-progress").start());
  }

  private void draw(Supplier<String> line, Consumer<String> screen) {
    try {
      while (!closed.await(200, TimeUnit.MILLISECONDS)) {
        screen.accept(line.get());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    screen.accept("");
  }

  @Override
  public void close() {
    closed.countDown();
    drawing.join();
  }
}
