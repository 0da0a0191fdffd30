package dev.linden.torture.check;

import dev.linden.Event;
import dev.linden.torture.history.Kind;
import dev.linden.torture.history.Note;
import dev.linden.torture.history.Operation;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * While there is no fault, the workers neglect no ready job for long. A job may wait behind others,
 * and a slow machine proves nothing, so a second counts only if every node was brisk, and the
 * workers either did nothing or took a job that stood behind this one.
 */
final class Stalls implements Rule {

  /** Over twice what busy nodes that share a backlog take to go back to a share left lying. */
  static final int MOST_SECONDS = 15;

  @Override
  public String title() {
    return "without faults, no ready job is left waiting";
  }

  @Override
  public Stream<Violation> check(Evidence evidence) {
    Calm calm = new Calm(evidence);
    Work work = new Work(evidence);
    return evidence
        .lives(Kind.JOB)
        .filter(life -> waits(life, evidence).anyMatch(wait -> isNeglect(wait, calm, work)))
        .map(
            life -> Violation.in(life, "was neglected for " + MOST_SECONDS + " s without a fault"));
  }

  /** A stretch in which a job was surely due to be taken, or its claim to be lapsed. */
  private record Wait(int priority, long from, long until) {}

  private static Stream<Wait> waits(Life life, Evidence evidence) {
    List<Note.Audited> steps = life.steps;
    return IntStream.range(1, steps.size())
        .mapToObj(
            i -> {
              long until = steps.get(i).at();
              // A gap may hide a claim.
              long sure =
                  evidence
                      .gaps()
                      .filter(gap -> gap.from() < until)
                      .mapToLong(gap -> gap.to() + Deadlines.LEASE)
                      .max()
                      .orElse(0);
              return new Wait(
                  life.item.priority(), Math.max(sure, due(life, steps.get(i - 1))), until);
            });
  }

  private static long due(Life life, Note.Audited step) {
    if (step.event() == Event.PUT) {
      return life.put.ok()
          ? life.put.returned() + TimeUnit.MILLISECONDS.toMicros(life.item.delayMillis())
          : Operation.NEVER;
    }
    return step.at() + (step.event().isClaim() ? Deadlines.LEASE : 0);
  }

  private static boolean isNeglect(Wait wait, Calm calm, Work work) {
    int seconds = 0;
    for (long second = wait.from / Calm.SECOND + 1;
        second < wait.until / Calm.SECOND && seconds < MOST_SECONDS;
        second++) {
      if (calm.hadFault(second) || work.wasAllAheadOf(wait, second)) {
        seconds = 0;
      } else if (calm.wasBrisk(second)) {
        seconds++;
      }
    }
    return seconds == MOST_SECONDS;
  }

  /** What the workers did in each second. */
  private static final class Work {

    private final Set<Long> busy = new HashSet<>();

    /** For each second and priority, when the youngest job that was then taken had been put. */
    private final Map<Long, Map<Integer, Long>> youngest = new HashMap<>();

    Work(Evidence evidence) {
      Stream.concat(evidence.lives(Kind.JOB), evidence.lives(Kind.BULK))
          .forEach(life -> life.steps.forEach(step -> add(life, step)));
    }

    private void add(Life life, Note.Audited step) {
      long second = step.at() / Calm.SECOND;
      if (step.event() == Event.TAKEN || step.event() == Event.DONE) {
        busy.add(second);
      }
      if (step.event() == Event.TAKEN) {
        youngest
            .computeIfAbsent(second, key -> new HashMap<>())
            .merge(life.item.priority(), life.put.called(), Math::max);
      }
    }

    boolean wasAllAheadOf(Wait wait, long second) {
      return busy.contains(second)
          && youngest.getOrDefault(second, Map.of()).entrySet().stream()
              .noneMatch(
                  taken ->
                      taken.getKey() < wait.priority
                          || (taken.getKey() == wait.priority && taken.getValue() > wait.from));
    }
  }
}
