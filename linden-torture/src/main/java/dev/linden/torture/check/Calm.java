package dev.linden.torture.check;

import dev.linden.torture.history.Note;
import dev.linden.torture.history.Operation;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;

/**
 * Which seconds of a run were free of faults, and in which every node had its share of the machine.
 */
final class Calm {

  static final long SECOND = TimeUnit.SECONDS.toMicros(1);

  /** A node that commits this often in a second is neither starved nor shut out of the database. */
  static final int FEWEST_COMMITS = 5;

  private final Set<Long> troubled = new HashSet<>();

  /** For each node, its commits in each second from its first call to its last. */
  private final Map<Long, TreeMap<Long, Integer>> commits = new HashMap<>();

  Calm(Evidence evidence) {
    evidence
        .history
        .all(Note.Injection.class)
        .flatMapToLong(fault -> LongStream.rangeClosed(fault.from() / SECOND, fault.to() / SECOND))
        .forEach(troubled::add);
    evidence.operations().filter(one -> one.node() != 0).forEach(this::count);
  }

  private void count(Operation operation) {
    boolean committed = operation.ok() && operation.call().query() == null;
    commits
        .computeIfAbsent(operation.node(), node -> new TreeMap<>())
        .merge(operation.called() / SECOND, committed && isPrompt(operation) ? 1 : 0, Integer::sum);
  }

  private static boolean isPrompt(Operation operation) {
    return operation.returned() - operation.called() < SECOND;
  }

  boolean hadFault(long second) {
    return troubled.contains(second);
  }

  /** Whether there were nodes, and each committed often. */
  boolean wasBrisk(long second) {
    return commits.values().stream()
            .filter(counts -> counts.firstKey() <= second && second <= counts.lastKey())
            .mapToInt(counts -> counts.getOrDefault(second, 0))
            .min()
            .orElse(0)
        >= FEWEST_COMMITS;
  }
}
