package dev.linden.torture.check;

import dev.linden.Event;
import dev.linden.torture.history.Kind;
import dev.linden.torture.history.Note;
import dev.linden.torture.history.Operation;
import dev.linden.torture.history.Terms;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Limits on running claims, on order and on rate hold across nodes. */
final class Limits implements Rule {

  @Override
  public String title() {
    return "limits hold across nodes";
  }

  @Override
  public Stream<Violation> check(Evidence evidence) {
    return Stream.of(
            evidence.groups(Kind.LIMITED).map(group -> crowding(group, Terms.RUNNING)),
            evidence.groups(Kind.ORDERED).map(group -> crowding(group, 1)),
            evidence.groups(Kind.ORDERED).map(Limits::overtaking),
            evidence.groups(Kind.PACED).map(Limits::rushing))
        .flatMap(checks -> checks)
        .flatMap(Optional::stream);
  }

  private static Optional<Violation> crowding(List<Life> group, int most) {
    Queue<Tenure> live = new PriorityQueue<>(Comparator.comparingLong(Tenure::liveUntil));
    for (Tenure claim :
        group.stream()
            .flatMap(life -> life.claims.stream())
            .sorted(Comparator.comparingLong(claim -> claim.take().returned()))
            .toList()) {
      live.add(claim);
      while (!live.isEmpty() && live.element().liveUntil() < claim.take().returned()) {
        live.remove();
      }
      if (live.size() > most) {
        return Optional.of(
            new Violation(
                live.size() + " claims ran at once in a group that allows " + most,
                live.stream()
                    .flatMap(
                        one -> Stream.concat(Stream.of(one.take()), one.settlements().stream()))
                    .toList()));
      }
    }
    return Optional.empty();
  }

  /** Order is exact only among one node's own puts. */
  private static Optional<Violation> overtaking(List<Life> group) {
    Map<Long, Life> lastOfNode = new HashMap<>();
    for (Life life : group) {
      if (!life.put.ok() || life.put.call().enlisted() || !life.wasSeen()) {
        continue;
      }
      Life before = lastOfNode.put(life.put.node(), life);
      if (before != null
          && (before.put.id() == life.put.id() || before.put.returned() < life.put.called())) {
        long ended =
            before.completions().mapToLong(Operation::called).min().orElse(Operation.NEVER);
        if (life.takes().anyMatch(take -> take.returned() < ended)) {
          return Optional.of(
              new Violation(
                  life + " was taken before " + before + " had ended",
                  Stream.concat(before.story().stream(), life.story().stream()).toList()));
        }
      }
    }
    return Optional.empty();
  }

  private static Optional<Violation> rushing(List<Life> group) {
    List<Note.Audited> takes =
        group.stream()
            .flatMap(life -> life.steps.stream().distinct())
            .filter(step -> step.event() == Event.TAKEN)
            .sorted(Comparator.comparingLong(Note.Audited::at))
            .toList();
    int most = Terms.RATE.count();
    long window = TimeUnit.MICROSECONDS.convert(Terms.RATE.per()) - Deadlines.SLACK;
    return IntStream.range(most, takes.size())
        .filter(i -> takes.get(i).at() - takes.get(i - most).at() < window)
        .mapToObj(
            i ->
                new Violation(
                    "a group was claimed faster than " + Terms.RATE,
                    takes.subList(i - most, i + 1)))
        .findFirst();
  }
}
