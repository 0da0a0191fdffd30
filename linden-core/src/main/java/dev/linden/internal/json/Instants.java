package dev.linden.internal.json;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Instants as text. The JDK's conversions cost more than all else in an entry, so they are asked
 * only for whole seconds, of which the latest are remembered. Thread-safe, since those are
 * immutable.
 */
final class Instants {
  /** The text has no zone. */
  private record Second(long number, String text) {}

  private static final int SIZE = 1021;
  private static final int NANO_DIGITS = 9;
  private static final @Nullable Second[] BY_NUMBER = new Second[SIZE];
  private static final @Nullable Second[] BY_TEXT = new Second[SIZE];

  private Instants() {}

  /** As {@link Instant#toString} does. */
  static String format(Instant instant) {
    long number = instant.getEpochSecond();
    int place = Math.floorMod(number, SIZE);
    Second second = BY_NUMBER[place];
    if (second == null || second.number != number) {
      second = new Second(number, Instant.ofEpochSecond(number).toString().replace("Z", ""));
      BY_NUMBER[place] = second;
    }
    int fraction = 1_000_000_000 + instant.getNano(); // The 1 keeps the zeros that follow it.
    while (fraction % 1000 == 0) {
      fraction /= 1000;
    }
    return second.text + (fraction == 1 ? "" : "." + Integer.toString(fraction).substring(1)) + 'Z';
  }

  /** Reads what {@link #format} wrote. */
  static Instant parse(String text) {
    int zone = text.length() - 1;
    int dot = text.indexOf('.');
    String whole = text.substring(0, dot < 0 ? zone : dot);
    int place = Math.floorMod(whole.hashCode(), SIZE);
    Second second = BY_TEXT[place];
    if (second == null || !second.text.equals(whole)) {
      second = new Second(Instant.parse(whole + 'Z').getEpochSecond(), whole);
      BY_TEXT[place] = second;
    }
    long nanos = dot < 0 ? 0 : Long.parseUnsignedLong(text, dot + 1, zone, 10);
    for (int digits = zone - dot - 1; digits < NANO_DIGITS; digits++) {
      nanos *= 10;
    }
    return Instant.ofEpochSecond(second.number, nanos);
  }
}
