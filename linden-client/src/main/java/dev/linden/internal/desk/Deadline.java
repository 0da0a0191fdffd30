package dev.linden.internal.desk;

import dev.linden.facts.QueryLimitException;
import dev.linden.internal.value.Durations;
import java.time.Duration;

/** A check that also ends a run when its time is up. */
public final class Deadline implements Runnable {
  private final long started = System.nanoTime();
  private final Duration timeout;
  private final Runnable check;

  public Deadline(Duration timeout, Runnable check) {
    this.timeout = timeout;
    this.check = check;
  }

  @Override
  public void run() {
    check.run();
    if (Duration.ofNanos(System.nanoTime() - started).compareTo(timeout) > 0) {
      throw new QueryLimitException(
          QueryLimitException.Kind.TIME,
          "the run was stopped at its time limit of "
              + Durations.format(timeout)
              + ": do less, or give it a longer timeout");
    }
  }
}
