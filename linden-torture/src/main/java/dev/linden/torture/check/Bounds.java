package dev.linden.torture.check;

import dev.linden.torture.history.History;
import dev.linden.torture.history.Note;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Memory is bounded whatever the backlog, and start-up does not grow with the finished work. */
final class Bounds implements Rule {

  /** What a JVM exits with under {@code -XX:+ExitOnOutOfMemoryError}. */
  static final int OUT_OF_MEMORY = 3;

  private static final int FEWEST_STARTS = 15;

  // A start can meet an outage or a busy machine, so only the quickest of many says much.
  private static final int TOLERATED_FACTOR = 3;
  private static final long TOLERATED_MICROS = TimeUnit.SECONDS.toMicros(1);

  @Override
  public String title() {
    return "6. memory and start-up are bounded";
  }

  @Override
  public Stream<Violation> check(Evidence evidence) {
    return Stream.concat(
        evidence
            .history
            .all(Note.Exit.class)
            .filter(exit -> exit.status() == OUT_OF_MEMORY)
            .map(exit -> Violation.of("node " + exit.node() + " ran out of heap", exit)),
        slowing(evidence.history).stream());
  }

  private static Optional<Violation> slowing(History history) {
    List<Note.Start> starts =
        history.all(Note.Start.class).sorted(Comparator.comparingLong(Note.Start::at)).toList();
    if (starts.size() < FEWEST_STARTS) {
      return Optional.empty();
    }
    int third = starts.size() / 3;
    Note.Start early = quickest(starts.subList(0, third));
    Note.Start late = quickest(starts.subList(starts.size() - third, starts.size()));
    return late.micros() > TOLERATED_FACTOR * early.micros() + TOLERATED_MICROS
        ? Optional.of(Violation.of("start-up grew from the first third to the last", early, late))
        : Optional.empty();
  }

  private static Note.Start quickest(List<Note.Start> starts) {
    return Collections.min(starts, Comparator.comparingLong(Note.Start::micros));
  }
}
