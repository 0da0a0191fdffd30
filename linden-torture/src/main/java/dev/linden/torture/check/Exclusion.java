package dev.linden.torture.check;

import dev.linden.torture.history.Note;
import dev.linden.torture.history.Verb;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A tuple has at most one live claim, and only that claim can settle it. */
final class Exclusion implements Rule {

  @Override
  public String title() {
    return "2. one live claim, and only it settles";
  }

  @Override
  public Stream<Violation> check(Evidence evidence) {
    return evidence
        .lives()
        .flatMap(life -> breach(life).map(message -> Violation.in(life, message)).stream());
  }

  private static Optional<String> breach(Life life) {
    if (life.rivals().anyMatch(Exclusion::settledWhenStale)) {
      return Optional.of("was settled by a stale claim, after another had taken it");
    } else if (life.rivals().anyMatch(Exclusion::shareAnAttempt)) {
      return Optional.of("was claimed twice for one attempt");
    } else if (life.claims.stream().anyMatch(Exclusion::settledAfterItsEnd)) {
      return Optional.of("was settled by a claim that had already ended");
    }
    return IntStream.range(1, life.steps.size())
        .filter(i -> !mayFollow(life.steps.get(i - 1), life.steps.get(i)))
        .mapToObj(i -> "has a step " + life.steps.get(i).number() + " that its audit rules out")
        .findFirst();
  }

  private static boolean settledWhenStale(Life.Rivals rivals) {
    Tenure one = rivals.one();
    Tenure other = rivals.other();
    long taken = other.take().returned();
    return one.liveUntil() > taken
        && (one.precedes(other) || other.liveUntil() > one.take().returned());
  }

  /** Only a release refunds an attempt. */
  private static boolean shareAnAttempt(Life.Rivals rivals) {
    return rivals.one().attempt() != 0
        && rivals.one().attempt() == rivals.other().attempt()
        && Stream.of(rivals.one(), rivals.other())
            .allMatch(claim -> claim.tried(Verb.RELEASE).findAny().isEmpty());
  }

  private static boolean settledAfterItsEnd(Tenure claim) {
    return claim.ending().stream()
        .anyMatch(
            ending ->
                claim.settlements().stream()
                    .anyMatch(
                        later ->
                            later.ok()
                                && later.verb() != ending.verb()
                                && later.called() > ending.returned()));
  }

  private static boolean mayFollow(Note.Audited last, Note.Audited next) {
    if (next.number() == last.number()) {
      return next.equals(last);
    } else if (last.event().isEnding()) {
      return false;
    } else if (next.number() > last.number() + 1) {
      return true; // The steps between were missed.
    }
    return switch (next.event()) {
      case TAKEN, CONSUMED -> !last.event().isClaim();
      case EXTENDED, DONE, FAILED, RELEASED, LAPSED ->
          last.event().isClaim() && last.by() == next.by();
      default -> false; // The workload leads to no other.
    };
  }
}
