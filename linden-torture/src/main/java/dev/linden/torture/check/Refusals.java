package dev.linden.torture.check;

import dev.linden.Event;
import dev.linden.torture.history.Held;
import dev.linden.torture.history.Note;
import dev.linden.torture.history.Operation;
import dev.linden.torture.history.Outcome;
import dev.linden.torture.history.Verb;
import java.util.stream.Stream;

/** A claim whose lease has not run out, and which its holder has not ended, is not refused. */
final class Refusals implements Rule {

  @Override
  public String title() {
    return "a live claim is not refused";
  }

  @Override
  public Stream<Violation> check(Evidence evidence) {
    return evidence
        .operations()
        // The caller's own transaction has other reasons to fail.
        .filter(one -> one.outcome() == Outcome.REFUSED && !one.call().enlisted())
        .filter(one -> one.call().claims().stream().allMatch(held -> wasLive(held, one, evidence)))
        .flatMap(
            refused ->
                evidence
                    .settledBy(refused)
                    .limit(1)
                    .map(
                        life ->
                            Violation.in(
                                life, "had a live claim, yet " + refused.id() + " was refused")));
  }

  private static boolean wasLive(Held held, Operation refused, Evidence evidence) {
    Life life = evidence.life(held.name()).orElse(null);
    Tenure claim = evidence.claim(held).orElse(null);
    if (life == null || claim == null) {
      return false;
    }
    long renewed = madeAfter(claim, life, evidence);
    for (Operation earlier : claim.settlements().subList(0, claim.settlements().indexOf(refused))) {
      if (earlier.verb() != Verb.EXTEND || !earlier.ok()) {
        return false;
      }
      renewed = earlier.called();
    }
    return refused.returned() < renewed + Deadlines.LEASE - Deadlines.SLACK
        && life.steps.stream()
            .noneMatch(step -> step.event() == Event.LAPSED && step.at() < refused.returned());
  }

  /**
   * A worker's take is dated at its start, but attempt n is no earlier than the audit's nth take.
   */
  private static long madeAfter(Tenure claim, Life life, Evidence evidence) {
    return life.steps.stream()
        .distinct()
        .filter(step -> step.event() == Event.TAKEN)
        .limit(claim.attempt())
        .mapToLong(Note.Audited::at)
        .filter(
            at ->
                evidence
                    .gaps()
                    .noneMatch(
                        gap -> gap.from() < at + Deadlines.SLACK && life.put.called() < gap.to()))
        .reduce(claim.take().called(), Math::max);
  }
}
