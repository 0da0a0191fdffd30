package dev.linden.internal.gate;

import dev.linden.Reason;
import dev.linden.internal.life.Item;
import dev.linden.internal.store.LogEntry;
import dev.linden.internal.store.StepRow;
import dev.linden.internal.store.Store;
import dev.linden.internal.write.Write;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The tuples that are let through their gates for one commit. */
public final class Passage {

  private final Gates gates;
  private final boolean taking;
  private final long now;
  private final Map<GroupGate, List<Item>> groups = new LinkedHashMap<>();
  private final Set<UUID> limited = new HashSet<>();
  private final Set<Gate> unknown = new LinkedHashSet<>();
  private final List<Runnable> passing = new ArrayList<>();

  public Passage(Gates gates, boolean taking, long now) {
    this.gates = gates;
    this.taking = taking;
    this.now = now;
  }

  public List<Gate> gatesOf(Item item) {
    return gates.of(item, taking);
  }

  /** How one of a tuple's gates stands, after those let through so far. */
  public Gate.Status status(Gate gate, Item item) {
    Gate.Status status = gate.status(item, admitted(gate), now);
    if (status == Gate.Status.UNKNOWN) {
      unknown.add(gate);
    }
    return status;
  }

  /** The gates that have to be surveyed. */
  public Set<Gate> unknown() {
    return unknown;
  }

  /** Lets a tuple through, all of whose gates are open. */
  public void admit(Item item, List<Gate> open) {
    for (Gate gate : open) {
      if (gate instanceof AfterGate after) {
        passing.add(() -> after.passed(item));
      } else if (gate instanceof GroupGate group) {
        groups.computeIfAbsent(group, unused -> new ArrayList<>()).add(item);
        limited.add(item.id());
      }
    }
  }

  /** Whether any that was let through had a gate. */
  public boolean isGated() {
    return !groups.isEmpty() || !passing.isEmpty();
  }

  /** Those let through are really being taken or read. */
  public void pass() {
    passing.forEach(Runnable::run);
  }

  private int admitted(Gate gate) {
    return groups.containsKey(gate) ? groups.get(gate).size() : 0;
  }

  /** Whether a gate is closed to a tuple for some other reason than those let through here. */
  public boolean isClosedRegardless(Gate gate, Item item) {
    return admitted(gate) == 0 && gate.status(item, 0, now) == Gate.Status.CLOSED;
  }

  /** False if those let through here have used up the gate's room. */
  public boolean hasRoomLeft(Gate gate) {
    return admitted(gate) == 0 || admitted(gate) < gate.room(now);
  }

  public boolean isLimited(UUID tuple) {
    return !limited.isEmpty() && limited.contains(tuple);
  }

  /**
   * Joins claims into one write with their groups' next entries. The gates close until {@link
   * #end}.
   */
  public Write join(List<Write> claims) {
    Map<UUID, StepRow> steps = new HashMap<>();
    claims.forEach(claim -> claim.items().forEach(item -> steps.put(item.id(), item.last())));
    List<LogEntry> entries = new ArrayList<>();
    long freshUntil = Long.MAX_VALUE;
    for (Map.Entry<GroupGate, List<Item>> group : groups.entrySet()) {
      entries.add(
          group
              .getKey()
              .admit(
                  group.getValue().stream()
                      .map(item -> Objects.requireNonNull(steps.get(item.id())))
                      .toList(),
                  now));
      freshUntil = Math.min(freshUntil, group.getKey().freshUntil());
      gates.watch(group.getKey());
    }
    return Write.together(claims, entries, freshUntil);
  }

  /** The joined write has its outcome. */
  public void end(boolean won) {
    for (GroupGate gate : groups.keySet()) {
      gate.written(won);
      gate.stir();
    }
  }

  /**
   * For a caller with gates of its own, which asks the store as it goes: the first that is closed
   * to a tuple.
   */
  public @Nullable Gate closedTo(Item item, Store store) {
    return gatesOf(item).stream()
        .filter(gate -> !isOpen(gate, item, store))
        .findFirst()
        .orElse(null);
  }

  /** Likewise, the limits that hold a tuple back. */
  public List<Reason> limitsOn(Item item, Store store) {
    return gatesOf(item).stream()
        .filter(gate -> gate instanceof GroupGate && !isOpen(gate, item, store))
        .map(gate -> ((GroupGate) gate).reason(now))
        .toList();
  }

  private boolean isOpen(Gate gate, Item item, Store store) {
    if (status(gate, item) == Gate.Status.UNKNOWN && admitted(gate) == 0) {
      Survey survey = Objects.requireNonNull(gates.begin(List.of(gate), now));
      survey.read(store);
      gates.end(survey);
    }
    return status(gate, item) == Gate.Status.OPEN;
  }
}
