package dev.linden.internal.json;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Instants as text. The tuples of a batch share their times, and the JDK's conversions cost more
 * than all else in an entry, so the latest few are remembered. Thread-safe, since pairs are
 * immutable.
 */
final class Instants {
  private record Pair(Instant instant, String text) {}

  private static final int SIZE = 64;
  private static final @Nullable Pair[] BY_INSTANT = new Pair[SIZE];
  private static final @Nullable Pair[] BY_TEXT = new Pair[SIZE];

  private Instants() {}

  static String format(Instant instant) {
    int place = Math.floorMod(instant.hashCode(), SIZE - 1);
    Pair pair = BY_INSTANT[place];
    if (pair == null || !pair.instant.equals(instant)) {
      pair = new Pair(instant, instant.toString());
      BY_INSTANT[place] = pair;
    }
    return pair.text;
  }

  static Instant parse(String text) {
    int place = Math.floorMod(text.hashCode(), SIZE - 1);
    Pair pair = BY_TEXT[place];
    if (pair == null || !pair.text.equals(text)) {
      pair = new Pair(Instant.parse(text), text);
      BY_TEXT[place] = pair;
    }
    return pair.instant;
  }
}
