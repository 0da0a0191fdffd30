package dev.linden.torture.check;

import dev.linden.torture.history.Kind;
import dev.linden.torture.history.Operation;
import dev.linden.torture.history.Outcome;
import dev.linden.torture.history.Verb;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A {@code done}, the tuples that it puts and the caller's own rows are one commit. So is a batch.
 */
final class Atomicity implements Rule {

  @Override
  public String title() {
    return "3. done, its puts and the caller's rows are one commit";
  }

  @Override
  public Stream<Violation> check(Evidence evidence) {
    return Stream.concat(
        evidence.strays.stream()
            .map(stray -> Violation.of("a tuple was seen that nobody put", stray)),
        evidence
            .operations()
            .filter(operation -> operation.verb() == Verb.PUT || operation.verb() == Verb.DONE)
            .flatMap(operation -> check(operation, evidence).stream()));
  }

  private static Optional<Violation> check(Operation operation, Evidence evidence) {
    if (!evidence.tookEffect(operation) && !evidence.isAudited(operation)) {
      return Optional.empty();
    }
    return doubt(operation, evidence)
        .map(
            doubt ->
                new Violation(
                    "operation " + operation.id() + " took effect, yet " + doubt,
                    Stream.concat(
                            Stream.of(operation),
                            Stream.concat(evidence.settledBy(operation), evidence.putBy(operation))
                                .flatMap(life -> life.story().stream()))
                        .distinct()
                        .toList()));
  }

  /** What speaks against its having committed whole. */
  private static Optional<String> doubt(Operation operation, Evidence evidence) {
    if (operation.outcome() == Outcome.REFUSED) {
      return Optional.of("it was refused");
    } else if (evidence.isRepeat(operation)) {
      return Optional.of("it repeated a done");
    } else if (operation.call().enlisted() && !evidence.hasRow(operation)) {
      return Optional.of("the caller's row is missing");
    }
    return evidence
        .putBy(operation)
        .filter(life -> !life.wasSeen() && life.item.kind() != Kind.KEYED)
        .filter(life -> !evidence.excused().contains(life))
        .map(life -> life + " never appeared")
        .findFirst()
        .or(
            () ->
                evidence
                    .settledBy(operation)
                    .filter(life -> goesOn(life, operation))
                    .map(life -> life + " did not end with it")
                    .findFirst());
  }

  private static boolean goesOn(Life life, Operation done) {
    return life.leftover != null
        || life.rivals()
            .anyMatch(
                rivals ->
                    rivals.one().settlements().contains(done)
                        && rivals.one().precedes(rivals.other()));
  }
}
