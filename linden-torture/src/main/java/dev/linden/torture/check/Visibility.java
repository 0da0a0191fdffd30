package dev.linden.torture.check;

import dev.linden.torture.history.Operation;
import dev.linden.torture.history.Query;
import dev.linden.torture.history.Verb;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A put that has returned is found, in order. What a take has returned, no read finds. */
final class Visibility implements Rule {

  @Override
  public String title() {
    return "4. what is put is found, and what is taken is not";
  }

  @Override
  public Stream<Violation> check(Evidence evidence) {
    return Stream.concat(
        evidence.lives().flatMap(life -> ghost(life, evidence).stream()), misses(evidence));
  }

  private static Optional<Violation> ghost(Life life, Evidence evidence) {
    return Stream.concat(life.sightings.stream(), life.takes())
        .filter(
            search ->
                !search.query().matches(life.item)
                    || (search.verb() == Verb.READ && wasTaken(life, search, evidence)))
        .findFirst()
        .map(search -> Violation.in(life, "was not there for " + search.id() + ", which found it"));
  }

  private static boolean wasTaken(Life life, Operation read, Evidence evidence) {
    return life.sightings(Verb.CONSUME).anyMatch(take -> take.returned() < read.called())
        || life.claims.stream()
            .anyMatch(
                claim ->
                    claim.take().returned() < read.called()
                        && (read.returned() < claim.liveUntil()
                            || claim.tried(Verb.DONE).anyMatch(evidence::tookEffect)));
  }

  private static Stream<Violation> misses(Evidence evidence) {
    List<Violation> violations = new ArrayList<>();
    Shelves shelves = new Shelves(evidence);
    while (shelves.advance()) {
      Operation search = shelves.current();
      Query query = search.call().query();
      // A whole kind can be a long shelf, so order is checked only group by group.
      if (query != null && search.ok() && (query.group() != null || ranOut(search))) {
        shelves
            .matching(query)
            .filter(there -> wasPassedOver(there, search, evidence))
            .filter(there -> !shelves.isBidFor(there.life().item))
            .filter(there -> ranOut(search) || !shelves.mayBeOutrun(evidence))
            .findFirst()
            .ifPresent(there -> violations.add(missed(there.life(), search)));
      }
    }
    return violations.stream();
  }

  /** Whether its answer says that there was no more. A take may stop short for other reasons. */
  private static boolean ranOut(Operation search) {
    return search.found().size() < (search.verb() == Verb.READ ? search.query().max() : 1);
  }

  private static boolean wasPassedOver(Availability there, Operation search, Evidence evidence) {
    return search.found().stream().noneMatch(found -> found.name() == there.life().item.name())
        && (ranOut(search)
            || search.found().stream()
                .flatMap(found -> evidence.life(found.name()).stream())
                .anyMatch(found -> there.goesBefore(found, search)));
  }

  private static Violation missed(Life life, Operation search) {
    return new Violation(
        life + " was ready all through " + search.id() + ", which passed it over",
        Stream.concat(Stream.of(search), life.story().stream()).toList());
  }
}
