package dev.linden.internal.facts.datalog.plan;

import dev.linden.facts.EdnException;
import dev.linden.internal.facts.datalog.function.Arguments;
import dev.linden.internal.facts.datalog.function.Operator;
import dev.linden.internal.facts.datalog.step.Step;
import dev.linden.internal.facts.datalog.step.Target;
import dev.linden.internal.facts.datalog.syntax.Binding;
import dev.linden.internal.facts.source.Size;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A {@link Computation} at work. */
final class Application extends Step {

  private static final int BYTES_A_STEP = 64;

  private final Site site;
  private final Computation goal;
  private final Computation.@Nullable Result result;
  private final int[] slots;
  private final @Nullable Object[] given;
  private final Target[] targets;
  private final boolean constant;
  private @Nullable Object kept;
  private long largest;
  private @Nullable Predicate<@Nullable Object[]> otherwiseHolds;

  Application(Computation goal, Site site) {
    this.goal = goal;
    this.result = goal.result;
    this.slots = Term.slots(goal.arguments);
    this.given = new Object[slots.length];
    this.constant = goal.needed().isEmpty();
    this.site = site;
    this.targets = site.targets(goal.outputs, place -> false);
  }

  @Override
  public boolean run(@Nullable Object[] row) {
    Object value;
    Collection<?> items;
    try {
      value = kept == null ? apply(row) : kept;
      kept = constant ? value : null;
      items = result != null && result.binding().many() ? Arguments.items(value) : null;
    } catch (IllegalArgumentException e) {
      return failed(e, row);
    }
    if (result == null) {
      return !Operator.isTrue(value) || next.run(row);
    } else if (items == null) {
      return (value == null && !result.keepsNil()) || pass(result.binding(), value, row);
    }
    for (Object item : items) {
      site.meter().step();
      if (!pass(result.binding(), item, row)) {
        return false;
      }
    }
    return true;
  }

  private @Nullable Object apply(@Nullable Object[] row) {
    long work = 0;
    for (int i = 0; i < slots.length; i++) {
      given[i] = row[slots[i]];
      work +=
          given[i] instanceof String text
              ? text.length()
              : given[i] instanceof List<?> list ? list.size() : 0;
    }
    Object value = goal.operator.body().apply(given);
    long size = Size.of(value);
    site.meter().step(1 + (work + size) / BYTES_A_STEP);
    if (size > largest) {
      site.meter().hold(size - largest);
      largest = size;
    }
    return value;
  }

  private boolean pass(Binding binding, @Nullable Object item, @Nullable Object[] row) {
    try {
      for (int i = 0; i < targets.length; i++) {
        if (!targets[i].accept(goal.outputs.get(i).resolve(binding.part(item, i)), row)) {
          return true;
        }
      }
    } catch (IllegalArgumentException e) {
      return failed(e, row);
    }
    return next.run(row);
  }

  /**
   * A failure counts only if the goals after it would not have dropped the row anyway. Otherwise it
   * would depend on the order that the planner chose.
   */
  private boolean failed(IllegalArgumentException failure, @Nullable Object[] row) {
    if (otherwiseHolds == null) {
      Procedure.Body body = site.body();
      List<Goal> rest =
          site.rest().stream()
              .filter(later -> body == null || !later.calls(body.procedure().fixpoint))
              .toList();
      BitSet bound = site.before().bound();
      List<Goal> possible =
          Planner.runnable(rest, bound).stages().stream().map(Plan::last).toList();
      Plan plan =
          new Planner(possible, new BitSet(), false, site.meter()).require(Plan.start(bound));
      otherwiseHolds = Chain.probe(plan, Outline.NONE, site.meter());
    }
    if (otherwiseHolds.test(row)) {
      throw failure instanceof EdnException
          ? failure
          : goal.form.error(goal.form + " failed: " + failure.getMessage());
    }
    return true;
  }
}
