package dev.linden.torture.check;

import dev.linden.torture.history.Note;
import dev.linden.torture.history.Operation;
import dev.linden.torture.history.Terms;
import dev.linden.torture.history.Verb;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Deadlines are in the database's time, whatever a node's clock says. */
final class Deadlines implements Rule {

  /** A node knows the database's time only as of its answers, which take a while to arrive. */
  static final long SLACK = TimeUnit.MILLISECONDS.toMicros(500);

  /** The machine's own wall clock may be adjusted during a run. */
  private static final long DRIFT = TimeUnit.SECONDS.toMicros(30);

  static final long LEASE = TimeUnit.MICROSECONDS.convert(Terms.LEASE);

  @Override
  public String title() {
    return "5. deadlines are in the database's time";
  }

  @Override
  public Stream<Violation> check(Evidence evidence) {
    return evidence
        .lives()
        .flatMap(life -> breach(life, evidence).map(text -> Violation.in(life, text)).stream());
  }

  private static Optional<String> breach(Life life, Evidence evidence) {
    long due = life.put.called() + TimeUnit.MILLISECONDS.toMicros(life.item.delayMillis());
    if (Stream.concat(life.sightings.stream(), life.takes())
        .anyMatch(search -> search.returned() < due - SLACK)) {
      return Optional.of("was found before its delay was over");
    } else if (life.rivals().anyMatch(Deadlines::lapsedEarly)) {
      return Optional.of("was taken from a holder whose lease had not run out");
    } else if (life.steps.stream().anyMatch(step -> isMisdated(step, life, evidence))) {
      return Optional.of("has a step that is dated by another clock than the database's");
    }
    return Optional.empty();
  }

  private static boolean lapsedEarly(Life.Rivals rivals) {
    Tenure holder = rivals.one();
    long safeUntil = holder.take().called() + LEASE - SLACK;
    for (Operation settlement : holder.settlements()) {
      if (settlement.verb() != Verb.EXTEND) {
        safeUntil = Math.min(safeUntil, settlement.called());
        break;
      } else if (settlement.ok()) {
        safeUntil = settlement.called() + LEASE - SLACK;
      }
    }
    return holder.precedes(rivals.other()) && rivals.other().take().returned() < safeUntil;
  }

  private static boolean isMisdated(Note.Audited step, Life life, Evidence evidence) {
    Optional<Operation> cause =
        switch (step.event()) {
          case PUT -> Optional.of(life.put);
          case TAKEN, CONSUMED -> evidence.author(step);
          default -> Optional.empty();
        };
    return cause
        .filter(call -> step.at() + DRIFT < call.called() || step.at() - DRIFT > call.returned())
        .isPresent();
  }
}
