package dev.linden.torture.check;

import dev.linden.Event;
import dev.linden.torture.history.Kind;
import dev.linden.torture.history.Note;
import dev.linden.torture.history.Operation;
import dev.linden.torture.history.Verb;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Accounts for missing tuples by calls of unknown outcome, whose endings a gap may have hidden. */
final class Excuses {

  private final Evidence evidence;
  private final List<BlindConsume> consumes;
  private final Set<Life> excused = new HashSet<>();

  /** A consuming take of unknown outcome, with the missing tuples that are put down to it. */
  private static final class BlindConsume {
    final Operation take;
    final long room;
    final List<Life> charged = new ArrayList<>();

    BlindConsume(Operation take, long room) {
      this.take = take;
      this.room = room;
    }
  }

  private Excuses(Evidence evidence) {
    this.evidence = evidence;
    Map<Long, Long> audited =
        evidence
            .lives(Kind.MEMO)
            .flatMap(life -> life.auditedEndings().distinct())
            .filter(step -> step.event() == Event.CONSUMED)
            .collect(Collectors.groupingBy(Note.Audited::by, Collectors.counting()));
    consumes =
        evidence
            .operations()
            .filter(
                one -> one.verb() == Verb.CONSUME && evidence.gapsOver(one).findAny().isPresent())
            .map(
                one ->
                    new BlindConsume(one, one.query().max() - audited.getOrDefault(one.id(), 0L)))
            .toList();
  }

  /** As many of the missing tuples as can be accounted for at once. */
  static Set<Life> find(Evidence evidence) {
    Excuses excuses = new Excuses(evidence);
    evidence.lives().filter(excuses::isMissing).forEach(excuses::consider);
    return excuses.excused;
  }

  private boolean isMissing(Life life) {
    return life.leftover == null
        && life.auditedEndings().findAny().isEmpty()
        && life.sightings(Verb.CONSUME).findAny().isEmpty()
        && life.completions().noneMatch(evidence::tookEffect)
        && (life.wasSeen() || evidence.tookEffect(life.put) || evidence.isAudited(life.put));
  }

  private void consider(Life life) {
    if (life.completions().anyMatch(done -> mayHaveEnded(done, life))
        || charge(life, new HashSet<>())) {
      excused.add(life);
    }
  }

  /** Finds a take with room for it, if need be by moving another tuple to another take. */
  private boolean charge(Life life, Set<BlindConsume> tried) {
    for (BlindConsume consume : consumes) {
      if (mayHaveConsumed(consume.take, life)
          && tried.add(consume)
          && (consume.charged.size() < consume.room || makeRoom(consume, tried))) {
        consume.charged.add(life);
        return true;
      }
    }
    return false;
  }

  private boolean makeRoom(BlindConsume consume, Set<BlindConsume> tried) {
    for (int i = 0; i < consume.charged.size(); i++) {
      if (charge(consume.charged.get(i), tried)) {
        consume.charged.remove(i);
        return true;
      }
    }
    return false;
  }

  private boolean mayHaveConsumed(Operation take, Life life) {
    return take.query().matches(life.item)
        && Math.abs(take.called() - life.put.called()) < Evidence.LONGEST_DOUBT
        && mayHaveEnded(take, life);
  }

  /** The audit would show the ending of a tuple that was put after a gap, or outlived it. */
  private boolean mayHaveEnded(Operation operation, Life life) {
    return evidence
        .gapsOver(operation)
        .anyMatch(
            gap ->
                life.put.called() < gap.to()
                    && life.sightings.stream().allMatch(read -> read.called() < gap.to())
                    && life.steps.stream()
                        .allMatch(step -> step.at() < gap.to() + Deadlines.SLACK));
  }
}
