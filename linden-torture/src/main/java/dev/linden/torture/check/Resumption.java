package dev.linden.torture.check;

import dev.linden.torture.history.Note;
import dev.linden.torture.history.Relay;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A program that was submitted ends, and none of its takes, puts or transactions is lost or
 * repeated.
 */
final class Resumption implements Rule {

  @Override
  public String title() {
    return "a program does each thing once";
  }

  @Override
  public Stream<Violation> check(Evidence evidence) {
    Map<Long, List<String>> traces = new TreeMap<>();
    evidence
        .history
        .all(Note.Submitted.class)
        .forEach(note -> traces.put(note.run(), new ArrayList<>()));
    evidence
        .history
        .all(Note.Trace.class)
        .sorted(Comparator.comparing(Note.Trace::what))
        .forEach(
            trace ->
                traces.computeIfAbsent(trace.run(), run -> new ArrayList<>()).add(trace.what()));
    return traces.entrySet().stream()
        .filter(run -> !run.getValue().equals(Relay.TRACES))
        .map(
            run ->
                new Violation(
                    "program " + run.getKey() + " should have left " + Relay.TRACES + ", and left:",
                    run.getValue()));
  }
}
