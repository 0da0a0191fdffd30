package dev.linden.torture.check;

import dev.linden.torture.history.Item;
import dev.linden.torture.history.Kind;
import dev.linden.torture.history.Operation;
import dev.linden.torture.history.Query;
import dev.linden.torture.history.Verb;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Goes through a history's calls in order, with the tuples that were surely available at each. */
final class Shelves {

  private final List<Operation> operations;
  private final Queue<Availability> coming;
  private final Map<Query, Queue<Availability>> shelves = new HashMap<>();
  private final Map<Long, List<Operation>> takesUnderWay = new HashMap<>();
  private int index = -1;

  Shelves(Evidence evidence) {
    operations = evidence.history.operations();
    coming =
        evidence
            .lives()
            .flatMap(life -> Availability.of(life, evidence).stream())
            .sorted(Comparator.comparingLong(Availability::from))
            .collect(Collectors.toCollection(ArrayDeque::new));
  }

  /** Moves on to the next call; false after the last. */
  boolean advance() {
    if (++index == operations.size()) {
      return false;
    }
    Operation now = current();
    while (!coming.isEmpty() && coming.element().from() < now.called()) {
      Availability next = coming.remove();
      shelf(next.life().item.kind(), null).add(next);
      shelf(next.life().item.kind(), next.life().item.group()).add(next);
    }
    List<Operation> takes = takesUnderWay.computeIfAbsent(now.node(), node -> new ArrayList<>());
    takes.removeIf(take -> take.reply() != null && take.reply().at() < now.called());
    if (isTake(now)) {
      takes.add(now);
    }
    return true;
  }

  Operation current() {
    return operations.get(index);
  }

  /** The matches that were there from the current call until its return. */
  Stream<Availability> matching(Query query) {
    return shelf(query.kind(), query.group()).stream()
        .filter(there -> there.until() > current().returned());
  }

  /**
   * Whether another take on the current call's node may have been trying to claim a tuple. That
   * keeps it from the node's other callers, even if the try fails.
   */
  boolean isBidFor(Item item) {
    return overlappingTakes()
        .anyMatch(other -> other.node() == current().node() && other.query().matches(item));
  }

  /**
   * Whether the current call is a take that may have lost three races, after which it keeps no
   * order: one to a claim from before its call, and two to claims since.
   */
  boolean mayBeOutrun(Evidence evidence) {
    Operation search = current();
    return isTake(search)
        && overlappingTakes()
                .filter(rival -> rival.node() != search.node())
                .filter(
                    rival ->
                        rival.found().stream()
                            .flatMap(found -> evidence.life(found.name()).stream())
                            .anyMatch(life -> search.query().matches(life.item)))
                .count()
            >= 2;
  }

  private Stream<Operation> overlappingTakes() {
    Operation search = current();
    return Stream.concat(
            takesUnderWay.values().stream()
                .flatMap(List::stream)
                .filter(take -> take.reply() == null || take.reply().at() >= search.called()),
            operations.subList(index + 1, operations.size()).stream()
                .takeWhile(later -> later.called() <= search.returned())
                .filter(Shelves::isTake))
        .filter(other -> other.id() != search.id());
  }

  private static boolean isTake(Operation operation) {
    return (operation.verb() == Verb.TAKE || operation.verb() == Verb.CONSUME)
        && Availability.KINDS.contains(operation.query().kind());
  }

  private Queue<Availability> shelf(Kind kind, @Nullable Long group) {
    Queue<Availability> shelf =
        shelves.computeIfAbsent(
            new Query(kind, group, 1),
            query -> new PriorityQueue<>(Comparator.comparingLong(Availability::until)));
    while (!shelf.isEmpty() && shelf.element().until() < current().called()) {
      shelf.remove();
    }
    return shelf;
  }
}
