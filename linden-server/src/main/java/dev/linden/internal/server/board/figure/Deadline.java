package dev.linden.internal.server.board.figure;

import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * Interrupts the thread that made it, unless it is closed in time. Closing clears the interrupt.
 */
final class Deadline implements AutoCloseable {

  private final Thread thread = Thread.currentThread();
  private final Future<?> alarm;
  private boolean passed;
  private boolean closed;

  Deadline(ScheduledExecutorService alarms, long nanos) {
    alarm = alarms.schedule(this::pass, nanos, TimeUnit.NANOSECONDS);
  }

  private synchronized void pass() {
    if (!closed) {
      passed = true;
      thread.interrupt();
    }
  }

  synchronized boolean passed() {
    return passed;
  }

  @Override
  public synchronized void close() {
    closed = true;
    alarm.cancel(false);
    if (passed) {
      Thread.interrupted();
    }
  }
}
