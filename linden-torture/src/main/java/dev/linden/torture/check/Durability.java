package dev.linden.torture.check;

import dev.linden.Event;
import dev.linden.torture.history.Kind;
import dev.linden.torture.history.Operation;
import dev.linden.torture.history.Verb;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** An acknowledged put survives. A tuple has at most one ending, and never leaves without one. */
final class Durability implements Rule {

  @Override
  public String title() {
    return "1. no put is lost, and each tuple ends once";
  }

  @Override
  public Stream<Violation> check(Evidence evidence) {
    return evidence.lives().flatMap(life -> check(life, evidence).stream());
  }

  private static Optional<Violation> check(Life life, Evidence evidence) {
    List<Operation> endings = endings(life, evidence);
    if (endings.size() > 1
        || life.auditedEndings().distinct().count() > 1
        || (!endings.isEmpty() && wasEndedByAnother(life, endings.get(0)))) {
      return Optional.of(Violation.in(life, "ended twice"));
    }
    if (endings.isEmpty() && wasSwallowed(life, evidence)) {
      return Optional.of(Violation.in(life, "was consumed by a take that returned without it"));
    }
    boolean ended = !endings.isEmpty() || life.auditedEndings().findAny().isPresent();
    if (ended && life.leftover != null) {
      return Optional.of(Violation.in(life, "ended, and is in the space again"));
    } else if (!ended
        && life.leftover == null
        && (life.wasSeen() || wasAcknowledged(life, evidence))
        && !evidence.excused().contains(life)) {
      return Optional.of(Violation.in(life, "was lost: it is gone, and has no ending"));
    }
    return Optional.empty();
  }

  /** The takes whose callers ended it. */
  private static List<Operation> endings(Life life, Evidence evidence) {
    return Stream.concat(
            life.sightings(Verb.CONSUME),
            life.claims.stream()
                .filter(claim -> claim.tried(Verb.DONE).anyMatch(evidence::tookEffect))
                .map(Tenure::take))
        .toList();
  }

  private static boolean wasSwallowed(Life life, Evidence evidence) {
    return life.auditedEndings()
        .filter(step -> step.event() == Event.CONSUMED)
        .anyMatch(step -> evidence.author(step).filter(Operation::ok).isPresent());
  }

  private static boolean wasEndedByAnother(Life life, Operation take) {
    return life.auditedEndings().anyMatch(step -> step.by() != 0 && step.by() != take.id());
  }

  /** Whether a keyed tuple had to be put is for {@link Keys} to say. */
  private static boolean wasAcknowledged(Life life, Evidence evidence) {
    return life.put.ok() && !evidence.isRepeat(life.put) && life.item.kind() != Kind.KEYED;
  }
}
