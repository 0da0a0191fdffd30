package dev.linden.testkit;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;

/** A clock that moves only when it is told to. Thread-safe. */
public final class FakeClock implements InstantSource {

  /** Where every fake clock starts. */
  public static final Instant START = Instant.parse("2030-01-01T00:00:00Z");

  private Instant now = START;

  @Override
  public synchronized Instant instant() {
    return now;
  }

  /** Moves the clock forward. */
  public synchronized void advance(Duration duration) {
    if (duration.isNegative()) {
      throw new IllegalArgumentException("a clock cannot advance by " + duration);
    }
    now = now.plus(duration);
  }

  @Override
  public String toString() {
    return "fake clock at " + instant();
  }
}
