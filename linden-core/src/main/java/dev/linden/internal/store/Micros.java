package dev.linden.internal.store;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** Converts to and from the microseconds that stores count in. */
public final class Micros {

  private Micros() {}

  public static long of(Instant instant) {
    return instant.getEpochSecond() * 1_000_000 + instant.getNano() / 1_000;
  }

  /** Rounded up, so that no duration becomes none. */
  public static long of(Duration duration) {
    return duration.toSeconds() * 1_000_000 + (duration.toNanosPart() + 999) / 1_000;
  }

  public static Instant toInstant(long micros) {
    return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
  }

  public static Duration toDuration(long micros) {
    return Duration.of(micros, ChronoUnit.MICROS);
  }
}
