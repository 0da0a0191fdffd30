package dev.linden.internal.facts.datalog.plan;

import dev.linden.facts.EdnException;
import dev.linden.internal.facts.datalog.memory.Meter;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the cheapest order of goals. For each set of goals it keeps the best order, and extends the
 * most promising sets by one goal at a time: all of them in a small query, fewer in a large one.
 */
final class Planner {

  private static final int EFFORT = 3_000;

  /** What a row will at least cost in the goals to come. */
  private static final double ROW = 40;

  private record Candidate(Plan plan, BitSet done) {
    double promise() {
      return plan.cost() + plan.rows() * ROW;
    }
  }

  private final List<Goal> goals;
  private final BitSet wanted;
  private final boolean mayNarrow;
  private final Meter meter;

  /**
   * @param wanted the variables that are needed after the last goal
   * @param mayNarrow only for goals that run once: merging rows would confuse separate runs
   */
  Planner(List<Goal> goals, BitSet wanted, boolean mayNarrow, Meter meter) {
    this.goals = goals;
    this.wanted = wanted;
    this.mayNarrow = mayNarrow;
    this.meter = meter;
  }

  /** Null if in no order can they all run. */
  @Nullable Plan after(Plan start) {
    int width = 1 + EFFORT / (1 + goals.size() * goals.size());
    List<Candidate> beam = List.of(new Candidate(start, new BitSet()));
    for (int level = 0; level < goals.size() && !beam.isEmpty(); level++) {
      Map<BitSet, Candidate> best = new LinkedHashMap<>();
      for (Candidate candidate : beam) {
        for (int i = candidate.done.nextClearBit(0);
            i < goals.size();
            i = candidate.done.nextClearBit(i + 1)) {
          Candidate longer = extended(candidate, i);
          if (longer != null) {
            best.merge(longer.done, longer, (a, b) -> b.promise() < a.promise() ? b : a);
          }
        }
      }
      beam = new ArrayList<>(best.values());
      if (beam.size() > width) {
        beam.sort(Comparator.comparingDouble(Candidate::promise));
        beam = beam.subList(0, width);
      }
    }
    return beam.isEmpty() ? null : beam.get(0).plan;
  }

  /** Like {@link #after}, but names the variable that is in the way. */
  Plan require(Plan start) {
    Plan plan = after(start);
    if (plan == null) {
      throw unbound(goals, start.bound());
    }
    return plan;
  }

  private @Nullable Candidate extended(Candidate candidate, int index) {
    meter.step();
    Goal goal = goals.get(index);
    Estimate estimate = goal.estimate(candidate.plan);
    if (estimate == null) {
      return null;
    }
    BitSet done = Bits.with(candidate.done, index);
    BitSet live = (BitSet) wanted.clone();
    for (int i = done.nextClearBit(0); i < goals.size(); i = done.nextClearBit(i + 1)) {
      live.or(goals.get(i).variables);
    }
    if (estimate.rows() > 1
        && !Bits.minus(goal.variables, candidate.plan.bound()).intersects(live)) {
      // Nothing needs what it binds, so it will stop at its first match.
      estimate = new Estimate(1, estimate.cost());
    }
    Plan plan = candidate.plan.then(goal, estimate);
    return new Candidate(
        mayNarrow && done.cardinality() < goals.size() ? plan.narrowed(live) : plan, done);
  }

  /** As many of the goals as can run, in any order that works. */
  static Plan runnable(List<Goal> goals, BitSet bound) {
    Plan plan = Plan.start(bound);
    List<Goal> waiting = new ArrayList<>(goals);
    for (int i = 0; i < waiting.size(); i++) {
      Plan longer = plan.then(waiting.get(i));
      if (longer != null) {
        plan = longer;
        waiting.remove(i);
        i = -1;
      }
    }
    return plan;
  }

  /** The complaint of a goal that cannot run: if possible, of one that waits for no other. */
  static EdnException unbound(List<Goal> goals, BitSet bound) {
    Plan plan = runnable(goals, bound);
    List<Goal> stuck = new ArrayList<>(goals);
    plan.stages().forEach(stage -> stuck.remove(stage.last()));
    BitSet promised = (BitSet) plan.bound().clone();
    stuck.forEach(goal -> promised.or(goal.outputs()));
    return stuck.stream()
        .filter(goal -> !Bits.covers(promised, goal.variables))
        .findFirst()
        .orElse(stuck.get(0))
        .unbound(plan.bound());
  }
}
