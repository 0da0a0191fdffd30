package dev.linden.torture.check;

import dev.linden.torture.history.Found;
import dev.linden.torture.history.Held;
import dev.linden.torture.history.History;
import dev.linden.torture.history.Kind;
import dev.linden.torture.history.Note;
import dev.linden.torture.history.Operation;
import dev.linden.torture.history.Outcome;
import dev.linden.torture.history.Verb;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A history, arranged by tuple. */
final class Evidence {

  /** An operation whose caller was left in doubt has taken its effect, if any, within this time. */
  static final long LONGEST_DOUBT = TimeUnit.MINUTES.toMicros(1);

  final History history;

  /** What names a tuple that nobody tried to put. */
  final List<Object> strays = new ArrayList<>();

  private final Map<Long, Life> lives = new LinkedHashMap<>();
  private final Map<Long, Operation> takes = new HashMap<>();
  private final Set<Long> rows;
  private final List<Note.Gap> gaps;
  private final Set<Life> excused;

  Evidence(History history) {
    this.history = history;
    rows = history.all(Note.Row.class).map(Note.Row::operation).collect(Collectors.toSet());
    gaps = history.all(Note.Gap.class).toList();
    for (Operation operation : history.operations()) {
      operation.call().puts().forEach(item -> lives.put(item.name(), new Life(item, operation)));
    }
    history.operations().forEach(this::add);
    history
        .all(Note.Audited.class)
        .forEach(step -> with(step.name(), step, life -> life.steps.add(step)));
    history
        .all(Note.Leftover.class)
        .forEach(left -> with(left.name(), left, life -> life.leftover = left));
    lives().forEach(life -> life.steps.sort(Comparator.comparingInt(Note.Audited::number)));
    excused = Excuses.find(this);
  }

  private void add(Operation operation) {
    if (operation.verb() == Verb.TAKE || operation.verb() == Verb.CONSUME) {
      takes.put(operation.id(), operation);
    }
    for (Found found : operation.found()) {
      with(
          found.name(),
          operation,
          life -> {
            if (operation.verb() == Verb.TAKE) {
              life.claims.add(new Tenure(operation, found.attempt(), new ArrayList<>(1)));
            } else {
              life.sightings.add(operation);
            }
          });
    }
    for (Held held : operation.call().claims()) {
      claim(held).ifPresent(claim -> claim.settlements().add(operation));
    }
  }

  private void with(long name, Object source, Consumer<Life> action) {
    life(name).ifPresentOrElse(action, () -> strays.add(source));
  }

  Stream<Operation> operations() {
    return history.operations().stream();
  }

  /** In the order of their puts' calls. */
  Stream<Life> lives() {
    return lives.values().stream();
  }

  Stream<Life> lives(Kind kind) {
    return lives().filter(life -> life.item.kind() == kind);
  }

  /** The lives of one kind, by group. */
  Stream<List<Life>> groups(Kind kind) {
    return lives(kind).collect(Collectors.groupingBy(life -> life.item.group())).values().stream();
  }

  Stream<Life> putBy(Operation operation) {
    return operation.call().puts().stream().flatMap(item -> life(item.name()).stream());
  }

  Optional<Life> life(long name) {
    return Optional.ofNullable(lives.get(name));
  }

  Optional<Tenure> claim(Held held) {
    return life(held.name()).flatMap(life -> life.claim(held.take()));
  }

  /** The take behind an audited step. */
  Optional<Operation> author(Note.Audited step) {
    return Optional.ofNullable(takes.get(step.by()));
  }

  boolean hasRow(Operation operation) {
    return rows.contains(operation.id());
  }

  /** Whether it follows an accepted {@code done} of the same claim, and so must change nothing. */
  boolean isRepeat(Operation operation) {
    return operation.call().claims().stream()
        .flatMap(held -> claim(held).flatMap(Tenure::ending).stream())
        .anyMatch(first -> first.verb() == Verb.DONE && first.returned() < operation.called());
  }

  /** Whether a put or a {@code done} is known to have committed, by its reply or its traces. */
  boolean tookEffect(Operation operation) {
    return (operation.ok() && !isRepeat(operation))
        || hasRow(operation)
        || putBy(operation).anyMatch(Life::wasSeen);
  }

  /** Whether the audit has a {@code done} that can be no other's. */
  boolean isAudited(Operation operation) {
    return settledBy(operation)
        .anyMatch(
            life ->
                life.completions().allMatch(operation::equals)
                    && life.auditedEndings().findAny().isPresent());
  }

  Stream<Life> settledBy(Operation operation) {
    return operation.call().claims().stream().flatMap(held -> life(held.name()).stream());
  }

  Stream<Note.Gap> gaps() {
    return gaps.stream();
  }

  /** The gaps in which a call of unknown outcome may have taken effect. */
  Stream<Note.Gap> gapsOver(Operation operation) {
    return operation.outcome() != Outcome.UNKNOWN
        ? Stream.empty()
        : gaps.stream()
            .filter(
                gap ->
                    operation.called() < gap.to()
                        && gap.from() < operation.called() + LONGEST_DOUBT);
  }

  /** The missing tuples that may have ended unseen. */
  Set<Life> excused() {
    return excused;
  }
}
