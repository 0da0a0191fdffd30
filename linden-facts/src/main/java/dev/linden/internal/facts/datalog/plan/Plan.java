package dev.linden.internal.facts.datalog.plan;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Some goals in an order, as the last of them and the plan before it.
 *
 * @param order the term by which the rows are expected to ascend
 * @param narrows whether rows that agree in all that is still needed are merged after this goal
 */
record Plan(
    @Nullable Plan before,
    @Nullable Goal goal,
    BitSet bound,
    double rows,
    double cost,
    @Nullable Term order,
    boolean narrows) {

  private static final double MOST_ROWS = 1e30;
  private static final double HASHING = 30;

  static Plan start(BitSet bound) {
    return new Plan(null, null, bound, 1, 0, null, false);
  }

  /** Null if the goal cannot run yet. */
  @Nullable Plan then(Goal next) {
    Estimate estimate = next.estimate(this);
    return estimate == null ? null : then(next, estimate);
  }

  Plan then(Goal next, Estimate estimate) {
    // The half keeps a costly goal from looking free after goals that seem to leave no rows.
    return new Plan(
        this,
        next,
        Bits.union(bound, next.variables),
        Math.min(MOST_ROWS, rows * estimate.rows()),
        cost + (rows + 0.5) * estimate.cost(),
        rows <= 1 && estimate.order() != null ? estimate.order() : order,
        false);
  }

  /** Merges rows here if that would at least halve them. */
  Plan narrowed(BitSet live) {
    double distinct = rows < 16 ? rows : distinct(live);
    return distinct * 2 > rows
        ? this
        : new Plan(before, goal, bound, distinct, cost + rows * HASHING, order, true);
  }

  private double distinct(BitSet live) {
    if (before == null || goal == null) {
      return 1;
    }
    BitSet fresh = Bits.both(Bits.minus(bound, before.bound), live);
    return Math.min(rows, before.distinct(live) * (fresh.isEmpty() ? 1 : goal.distinct(fresh)));
  }

  Plan previous() {
    return Objects.requireNonNull(before);
  }

  Goal last() {
    return Objects.requireNonNull(goal);
  }

  /** The plan up to each goal, from the first. */
  List<Plan> stages() {
    List<Plan> stages = new ArrayList<>();
    for (Plan stage = this; stage.before != null; stage = stage.before) {
      stages.add(stage);
    }
    Collections.reverse(stages);
    return stages;
  }
}
