package dev.linden.torture.check;

import dev.linden.torture.history.Kind;
import dev.linden.torture.history.Operation;
import dev.linden.torture.history.Verb;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A stretch of time in which a tuple was surely there for any read or take. */
record Availability(Life life, long from, long until) {

  /** Those that no limit holds back, and whose every take is on record. */
  static final Set<Kind> KINDS = Set.of(Kind.TASK, Kind.MEMO);

  /** From the return of its put to the call of the first take that touched it. */
  static Optional<Availability> of(Life life, Evidence evidence) {
    if (!life.put.ok() || life.item.delayMillis() > 0 || !KINDS.contains(life.item.kind())) {
      return Optional.empty();
    }
    // Only the audit can rule out an earlier claim by a node that died as it got it.
    return life.steps.stream()
        .filter(step -> step.number() == 1)
        .findFirst()
        .flatMap(evidence::author)
        .or(() -> life.sightings(Verb.CONSUME).findFirst())
        .filter(take -> take.called() > life.put.returned())
        .map(take -> new Availability(life, life.put.returned(), take.called()));
  }

  /** Whether the node of a read or take is bound to offer this tuple before the other. */
  boolean goesBefore(Life other, Operation search) {
    return Stream.of(life.put, other.put)
            .allMatch(put -> put.node() == search.node() && !put.call().enlisted() && put.ok())
        && (life.item.priority() == other.item.priority()
            ? life.put.returned() < other.put.called()
            : life.item.priority() > other.item.priority());
  }
}
