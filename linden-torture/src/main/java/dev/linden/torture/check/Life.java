package dev.linden.torture.check;

import dev.linden.torture.history.Item;
import dev.linden.torture.history.Note;
import dev.linden.torture.history.Operation;
import dev.linden.torture.history.Verb;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that a history says of one tuple. Its lists are in the order of the calls. */
final class Life {

  final Item item;
  final Operation put;
  final List<Tenure> claims = new ArrayList<>(0);

  /** The reads and consuming takes that returned it. */
  final List<Operation> sightings = new ArrayList<>(0);

  /** By number. */
  final List<Note.Audited> steps = new ArrayList<>(0);

  Note.@Nullable Leftover leftover;

  Life(Item item, Operation put) {
    this.item = item;
    this.put = put;
  }

  boolean wasSeen() {
    return !claims.isEmpty() || !sightings.isEmpty() || !steps.isEmpty() || leftover != null;
  }

  Stream<Operation> sightings(Verb verb) {
    return sightings.stream().filter(sighting -> sighting.verb() == verb);
  }

  Stream<Operation> takes() {
    return claims.stream().map(Tenure::take);
  }

  /** The completions that took effect, or may have. */
  Stream<Operation> completions() {
    return claims.stream().flatMap(claim -> claim.tried(Verb.DONE));
  }

  Stream<Note.Audited> auditedEndings() {
    return steps.stream().filter(step -> step.event().isEnding());
  }

  Optional<Tenure> claim(long take) {
    return claims.stream().filter(claim -> claim.take().id() == take).findFirst();
  }

  /** Each ordered pair of its claims. */
  Stream<Rivals> rivals() {
    return claims.size() < 2
        ? Stream.empty()
        : claims.stream()
            .flatMap(
                one ->
                    claims.stream()
                        .filter(other -> other.take().id() != one.take().id())
                        .map(other -> new Rivals(one, other)));
  }

  record Rivals(Tenure one, Tenure other) {}

  List<Object> story() {
    Stream<Operation> settlements = claims.stream().flatMap(claim -> claim.settlements().stream());
    Stream<Operation> operations =
        Stream.of(Stream.of(put), takes(), settlements, sightings.stream())
            .flatMap(some -> some)
            .sorted(Comparator.comparingLong(Operation::called));
    return Stream.of(operations, steps.stream(), Stream.ofNullable(leftover))
        .<Object>flatMap(some -> some)
        .toList();
  }

  @Override
  public String toString() {
    return "tuple " + item;
  }
}
