package dev.linden.torture.check;

import dev.linden.torture.history.Operation;
import dev.linden.torture.history.Outcome;
import dev.linden.torture.history.Verb;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One claim, from its take through all that its holder tried.
 *
 * @param attempt 0 if it is not known
 * @param settlements in the order of their calls
 */
record Tenure(Operation take, int attempt, List<Operation> settlements) {

  /** Whether this claim was surely made before the other. */
  boolean precedes(Tenure other) {
    return take.returned() < other.take.called() || (attempt != 0 && attempt < other.attempt);
  }

  /**
   * It was surely live from the return of its take until this time, because a settlement made then
   * was accepted. One that may repeat an ending proves nothing past the first.
   */
  long liveUntil() {
    long proven = Long.MIN_VALUE;
    long ended = Operation.NEVER;
    for (Operation settlement : settlements) {
      if (settlement.verb() != Verb.EXTEND && settlement.outcome() != Outcome.REFUSED) {
        ended = Math.min(ended, settlement.called());
      }
      if (settlement.ok() && settlement.verb() != Verb.ABORT) {
        proven = Math.min(ended, settlement.called());
      }
    }
    return proven;
  }

  /** The settlements of one sort that took effect, or may have. */
  Stream<Operation> tried(Verb verb) {
    return settlements.stream()
        .filter(settlement -> settlement.verb() == verb && settlement.outcome() != Outcome.REFUSED);
  }

  /** The first settlement that is known to have ended it. */
  Optional<Operation> ending() {
    return settlements.stream()
        .filter(settlement -> settlement.ok() && settlement.verb() != Verb.EXTEND)
        .findFirst();
  }
}
