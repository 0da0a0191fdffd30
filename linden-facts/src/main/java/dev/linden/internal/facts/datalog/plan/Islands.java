package dev.linden.internal.facts.datalog.plan;

import dev.linden.internal.facts.datalog.function.Sign;
import dev.linden.internal.facts.datalog.memory.Meter;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds the parts of a query that meet only in the results of functions. No index leads from one to
 * the other, so in any order of their goals every pair of rows would be tried.
 */
final class Islands {

  /** Goals that read, joined by their variables, and the functions and filters of just those. */
  private static final class Part {
    final List<Goal> goals = new ArrayList<>();
    final BitSet read = new BitSet();
    final BitSet computed = new BitSet();

    BitSet variables() {
      return Bits.union(read, computed);
    }
  }

  private static final int ROW_BYTES = 150;

  private final List<Goal> goals;
  private final BitSet given;
  private final List<Part> parts = new ArrayList<>();

  private Islands(List<Goal> goals, BitSet given) {
    this.goals = goals;
    this.given = given;
    Part outer = new Part();
    outer.read.or(given);
    parts.add(outer);
    goals.stream().filter(Islands::reads).forEach(this::read);
    List<Goal> rest = new ArrayList<>(goals);
    rest.removeIf(Islands::reads);
    for (int before = -1; before != rest.size(); ) {
      before = rest.size();
      rest.removeIf(this::attach);
    }
  }

  /**
   * The goals, with each such part as an {@link Island}, if it fits in memory. One is left to lead:
   * that of the given variables, or else the largest.
   */
  static List<Goal> among(List<Goal> goals, BitSet given, BitSet wanted, Meter meter) {
    if (goals.stream().noneMatch(Computation.class::isInstance)) {
      return goals;
    }
    Islands all = new Islands(goals, given);
    List<Goal> joined = new ArrayList<>(goals);
    all.parts.stream()
        .filter(all::meetsByFunction)
        .map(part -> all.island(part, wanted, meter))
        .filter(Objects::nonNull)
        .sorted(Comparator.comparingDouble(island -> -island.plan.rows()))
        .skip(given.isEmpty() ? 1 : 0)
        .filter(island -> island.plan.rows() * ROW_BYTES < meter.memory())
        .forEach(
            island -> {
              island.plan.stages().forEach(stage -> joined.remove(stage.last()));
              joined.add(island);
            });
    return joined;
  }

  private static boolean reads(Goal goal) {
    return !(goal instanceof Computation || goal instanceof Comparison || goal instanceof Negation);
  }

  private void read(Goal goal) {
    Part whole = new Part();
    for (Part part : List.copyOf(parts)) {
      if (part.read.intersects(goal.variables)) {
        parts.remove(part);
        whole.goals.addAll(part.goals);
        whole.read.or(part.read);
      }
    }
    whole.goals.add(goal);
    whole.read.or(goal.variables);
    parts.add(whole);
  }

  private boolean attach(Goal goal) {
    BitSet needed = goal instanceof Computation call ? call.needed() : goal.variables;
    for (Part part : parts) {
      if (!needed.isEmpty() && Bits.covers(part.variables(), needed)) {
        part.goals.add(goal);
        part.computed.or(Bits.minus(goal.variables, part.read));
        return true;
      }
    }
    return false;
  }

  private List<Goal> outside(Part part) {
    return goals.stream().filter(goal -> !part.goals.contains(goal)).toList();
  }

  /** Not if something outside can give it a value to seek. */
  private boolean meetsByFunction(Part part) {
    if (part.read.intersects(given)) {
      return false;
    }
    BitSet keys = (BitSet) part.computed.clone();
    for (Goal goal : outside(part)) {
      if (goal.outputs().intersects(part.read)) {
        return false;
      } else if (goal instanceof Comparison comparison
          && comparison.sign == Sign.EQUAL
          && goal.variables.intersects(part.computed)) {
        keys.or(goal.variables);
      }
    }
    return keys.intersects(given)
        || parts.stream().anyMatch(other -> !other.equals(part) && other.computed.intersects(keys));
  }

  /** Null if the part cannot run alone. */
  private @Nullable Island island(Part part, BitSet wanted, Meter meter) {
    BitSet needed = Bits.union(wanted, given);
    outside(part).forEach(goal -> needed.or(goal.variables));
    List<Term> shared =
        part.goals.stream()
            .flatMap(goal -> goal.terms.stream())
            .filter(term -> needed.get(term.slot))
            .distinct()
            .toList();
    Plan plan =
        new Planner(part.goals, Term.variables(shared), true, meter)
            .after(Plan.start(new BitSet()));
    return plan == null ? null : new Island(plan, shared);
  }
}
