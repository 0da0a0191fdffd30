package dev.linden.internal.server.board.figure;

import dev.linden.Entry;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The first few of a list.
 *
 * @param more whether others follow
 * @param cut whether time ran out before that was known
 */
public record Matches<T>(List<T> rows, boolean more, boolean cut) implements Partial {

  /** Reads up to {@code max}, keeping of each only what {@code show} makes of it. */
  public static <T> Matches<T> of(Stream<Entry> list, int max, Function<Entry, T> show) {
    List<T> rows = new ArrayList<>();
    try (list) {
      Iterator<Entry> entries = list.iterator();
      while (rows.size() < max && entries.hasNext()) {
        rows.add(show.apply(entries.next()));
      }
      return new Matches<>(rows, entries.hasNext(), false);
    } catch (CancellationException outOfTime) {
      return new Matches<>(rows, false, true);
    }
  }

  public boolean any() {
    return !rows.isEmpty();
  }

  /** Whether it is known that nothing matches. */
  public boolean none() {
    return rows.isEmpty() && !cut;
  }
}
