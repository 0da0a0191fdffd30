package dev.linden.torture;

import dev.linden.torture.check.Verdict;
import dev.linden.torture.fault.Hazard;
import dev.linden.torture.history.History;
import dev.linden.torture.history.Note;
import dev.linden.torture.history.Operation;
import dev.linden.torture.rig.Fleet;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a run did, and its verdict.
 *
 * @param recycled how many slots the store forgot
 * @param leftOut the faults that could not be injected, and why
 */
record Summary(
    Plan plan,
    Duration took,
    int recycled,
    Map<Hazard, String> leftOut,
    History history,
    Verdict verdict) {

  private static final int MOST_SHOWN = 3;

  boolean passed() {
    return verdict.passed();
  }

  @Override
  public String toString() {
    List<Operation> operations = history.operations();
    LongSummaryStatistics starts =
        history.all(Note.Start.class).mapToLong(start -> start.micros() / 1000).summaryStatistics();
    List<String> lines = new ArrayList<>();
    lines.add(plan.brand() + ", seed " + plan.seed() + ", " + took.toSeconds() + " s");
    lines.add("  operations  " + tally(operations.stream().map(Operation::verb)));
    lines.add("  outcomes    " + tally(operations.stream().map(Summary::outcome)));
    lines.add(
        "  faults      " + tally(history.all(Note.Injection.class).map(Note.Injection::fault)));
    leftOut.forEach((hazard, why) -> lines.add("  LEFT OUT    " + hazard + ": " + why));
    lines.add("  audit       " + tally(history.all(Note.Audited.class).map(Note.Audited::event)));
    lines.add(
        "  ring        %d slots recycled, %d gaps in the audit"
            .formatted(recycled, history.all(Note.Gap.class).count()));
    lines.add(
        "  nodes       %d started, in %d to %d ms, each in a heap of %d MB"
            .formatted(starts.getCount(), starts.getMin(), starts.getMax(), Fleet.HEAP_MEGABYTES));
    lines.add(
        "  excused     " + verdict.excused() + " missing tuples, which may have ended in a gap");
    verdict
        .violations()
        .forEach(
            (title, violations) -> {
              lines.add(
                  violations.isEmpty()
                      ? "  holds       " + title
                      : "  BROKEN      " + title + ": " + violations.size() + " found");
              violations.stream().limit(MOST_SHOWN).forEach(one -> lines.add("    " + one));
            });
    lines.add("  verdict     " + (passed() ? "passed" : "FAILED"));
    return String.join("\n", lines);
  }

  private static Object outcome(Operation operation) {
    return operation.ok() && operation.call().query() != null && operation.found().isEmpty()
        ? "nothing found"
        : operation.outcome();
  }

  /** The total, and then each value with its count. */
  private static String tally(Stream<?> values) {
    Map<String, Long> counts =
        values.collect(
            Collectors.groupingBy(Object::toString, TreeMap::new, Collectors.counting()));
    long total = counts.values().stream().mapToLong(count -> count).sum();
    return counts.entrySet().stream()
        .map(count -> String.format(Locale.ROOT, "%s %,d", count.getKey(), count.getValue()))
        .collect(Collectors.joining(", ", String.format(Locale.ROOT, "%,d: ", total), ""))
        .toLowerCase(Locale.ROOT);
  }
}
