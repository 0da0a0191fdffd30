package dev.linden.internal.server.board.figure;

import dev.linden.Entry;
import dev.linden.Filter;
import dev.linden.Space;
import dev.linden.State;
import dev.linden.Stats;
import dev.linden.Template;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a space stands, and how it came to over the last hour.
 *
 * @param readings oldest first, ending with that of {@code stats}
 * @param recalled whether they reach back to before anyone looked, with no gap
 * @param lately when each kind last had unfinished tuples, for those that had any a moment ago
 */
public record Census(
    Stats stats, List<Reading> readings, boolean recalled, Map<String, Long> lately) {

  private static final int SECONDS = 3600;
  private static final long SPACING_MILLIS = 1000;

  /** After a longer time without a reading, the past is worked out from the tuples again. */
  private static final long GAP_MILLIS = 20_000;

  private static final long LATELY_MILLIS = 60_000;
  private static final long MOST_TUPLES_TO_RECALL = 200_000;
  private static final long MOST_CHARACTERS_TO_RECALL = 128 << 20;

  public static Census take(Space space, @Nullable Census previous) {
    Stats stats = space.stats();
    Reading now = Reading.of(stats);
    boolean gap = previous == null || now.at() - previous.now().at() > GAP_MILLIS;
    if (gap) {
      List<Reading> past = now.total() <= MOST_TUPLES_TO_RECALL ? recall(space, now) : null;
      if (past != null) {
        return new Census(stats, past, true, lately(stats, previous));
      }
    }
    List<Reading> readings = new ArrayList<>(previous == null ? List.of() : previous.readings);
    readings.removeIf(
        reading ->
            reading.at() < now.at() - SECONDS * SPACING_MILLIS
                || reading.at() / SPACING_MILLIS >= now.at() / SPACING_MILLIS);
    readings.add(now);
    return new Census(
        stats, readings, !gap && previous != null && previous.recalled, lately(stats, previous));
  }

  private static Map<String, Long> lately(Stats stats, @Nullable Census previous) {
    long now = stats.at().toEpochMilli();
    Map<String, Long> lately = new HashMap<>(previous == null ? Map.of() : previous.lately);
    lately.values().removeIf(at -> at < now - LATELY_MILLIS);
    stats.kinds().keySet().forEach(kind -> lately.put(kind, now));
    return lately;
  }

  /** The backlogs, with empty ones for the kinds that come and go, so that rows hold still. */
  public Map<String, Stats.Backlog> kinds() {
    Map<String, Stats.Backlog> kinds = new TreeMap<>(stats.kinds());
    lately
        .keySet()
        .forEach(kind -> kinds.putIfAbsent(kind, new Stats.Backlog(0, 0, 0, 0, 0, Duration.ZERO)));
    return kinds;
  }

  public Reading now() {
    return readings.get(readings.size() - 1);
  }

  public long count(State state) {
    return stats.states().getOrDefault(state, 0L);
  }

  /**
   * Undoes the last hour's puts, endings and deaths, second by second. Null if that is too much.
   */
  private static @Nullable List<Reading> recall(Space space, Reading now) {
    long[] put = new long[SECONDS];
    long[] died = new long[SECONDS];
    long[] finished = new long[SECONDS];
    Instant start = Instant.ofEpochMilli(now.at() - SECONDS * SPACING_MILLIS);
    long characters = 0;
    try (Stream<Entry> recent =
        space.list(Filter.of(Template.any()).in(State.values()).since(start))) {
      for (Iterator<Entry> entries = recent.iterator(); entries.hasNext(); ) {
        Entry entry = entries.next();
        characters += Objects.requireNonNullElse(entry.tuple().dataJson(), "").length();
        if (characters > MOST_CHARACTERS_TO_RECALL) {
          return null;
        }
        tally(put, entry.putAt(), now);
        if (entry.state() == State.DEAD || entry.state().isFinished()) {
          tally(entry.state() == State.DEAD ? died : finished, entry.changedAt(), now);
        }
      }
    }
    List<Reading> readings = new ArrayList<>(List.of(now));
    for (int ago = 0; ago < SECONDS; ago++) {
      Reading later = readings.get(ago);
      readings.add(
          new Reading(
              later.at() - SPACING_MILLIS,
              later.open() - put[ago] + died[ago] + finished[ago],
              later.dead() - died[ago],
              later.finished() - finished[ago]));
    }
    Collections.reverse(readings);
    return readings;
  }

  private static void tally(long[] seconds, Instant at, Reading now) {
    long ago = Math.floorDiv(now.at() - at.toEpochMilli(), SPACING_MILLIS);
    if (ago >= 0 && ago < SECONDS) {
      seconds[(int) ago]++;
    }
  }

  /** A figure at any time, taken to change evenly between readings and not at all outside them. */
  public double at(long time, ToLongFunction<Reading> figure) {
    int found =
        Collections.binarySearch(
            readings, new Reading(time, 0, 0, 0), Comparator.comparingLong(Reading::at));
    int next = found >= 0 ? found : -found - 1;
    Reading before = readings.get(Math.max(0, next - 1));
    Reading after = readings.get(Math.min(readings.size() - 1, next));
    double share =
        after.at() == before.at() ? 0 : (double) (time - before.at()) / (after.at() - before.at());
    return figure.applyAsLong(before)
        + share * (figure.applyAsLong(after) - figure.applyAsLong(before));
  }
}
