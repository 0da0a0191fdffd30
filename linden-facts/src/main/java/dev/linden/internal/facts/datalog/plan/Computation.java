package dev.linden.internal.facts.datalog.plan;

import dev.linden.facts.EdnException;
import dev.linden.internal.facts.datalog.function.Arguments;
import dev.linden.internal.facts.datalog.function.Operator;
import dev.linden.internal.facts.datalog.step.Step;
import dev.linden.internal.facts.datalog.step.Target;
import dev.linden.internal.facts.datalog.syntax.Binding;
import dev.linden.internal.facts.edn.Form;
import dev.linden.internal.facts.source.Size;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A predicate, or a function whose result is bound. */
final class Computation extends Goal {

  private static final double COST = 40;
  private static final double ITEMS = 10;

  /**
   * Where a function's result goes.
   *
   * @param keepsNil whether nil is a result like any other, rather than no result
   */
  record Result(Binding binding, List<Term> terms, boolean keepsNil) {}

  private final Operator operator;
  private final List<Term> arguments;
  private final @Nullable Result result;
  private final List<Term> outputs;

  Computation(Form form, Operator operator, List<Term> arguments, @Nullable Result result) {
    super(
        form,
        Stream.concat(arguments.stream(), result == null ? Stream.empty() : result.terms.stream())
            .toList());
    this.operator = operator;
    this.arguments = arguments;
    this.result = result;
    this.outputs = terms.subList(arguments.size(), terms.size());
  }

  @Override
  @Nullable Estimate estimate(Plan before) {
    if (!Term.allIn(arguments, before.bound())) {
      return null;
    }
    double rows =
        Term.allIn(outputs, before.bound())
            ? 0.4
            : isSingle(before.bound()) || joins(before.bound()) ? 1 : ITEMS;
    return new Estimate(rows, COST * Math.max(1, rows));
  }

  @Override
  Step compile(Site site) {
    return joins(site.before().bound())
        ? site.joinOnce(outputs, new Application(site.given(new BitSet(), variables)))
        : new Application(site);
  }

  /** Whether it gives the same items every time, and some of their parts are known. */
  private boolean joins(BitSet bound) {
    return !isSingle(bound) && needed().isEmpty() && bound.intersects(variables);
  }

  @Override
  boolean isSingle(BitSet bound) {
    return result == null || !result.binding.many();
  }

  @Override
  void declare(Uniqueness uniqueness) {
    if (isSingle(variables)) {
      uniqueness.fixes(arguments, outputs);
    } else {
      uniqueness.mayRepeat();
    }
  }

  BitSet needed() {
    return Term.variables(arguments);
  }

  @Override
  BitSet outputs() {
    return Term.variables(outputs);
  }

  @Override
  String method(Site site) {
    return result == null ? "filter" : joins(site.before().bound()) ? "hash join" : "compute";
  }

  private final class Application extends Step {

    private static final int BYTES_A_STEP = 64;

    private final Site site;
    private final int[] slots = Term.slots(arguments);
    private final @Nullable Object[] given = new Object[slots.length];
    private final Target[] targets;
    private final boolean constant = needed().isEmpty();
    private @Nullable Object kept;
    private long largest;
    private @Nullable Predicate<@Nullable Object[]> otherwiseHolds;

    Application(Site site) {
      this.site = site;
      this.targets = site.targets(outputs, place -> false);
    }

    @Override
    public boolean run(@Nullable Object[] row) {
      Object value;
      Collection<?> items;
      try {
        value = kept == null ? apply(row) : kept;
        kept = constant ? value : null;
        items = result != null && result.binding.many() ? Arguments.items(value) : null;
      } catch (IllegalArgumentException e) {
        return failed(e, row);
      }
      if (result == null) {
        return !Operator.isTrue(value) || next.run(row);
      } else if (items == null) {
        return (value == null && !result.keepsNil) || pass(result.binding, value, row);
      }
      for (Object item : items) {
        site.meter().step();
        if (!pass(result.binding, item, row)) {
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
      Object value = operator.body().apply(given);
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
          if (!targets[i].accept(outputs.get(i).resolve(binding.part(item, i)), row)) {
            return true;
          }
        }
      } catch (IllegalArgumentException e) {
        return failed(e, row);
      }
      return next.run(row);
    }

    /**
     * A failure counts only if the goals after it would not have dropped the row anyway. Otherwise
     * it would depend on the order that the planner chose.
     */
    private boolean failed(IllegalArgumentException failure, @Nullable Object[] row) {
      if (otherwiseHolds == null) {
        Procedure.Body body = site.body();
        List<Goal> rest =
            site.rest().stream()
                .filter(goal -> body == null || !goal.calls(body.procedure().fixpoint))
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
            : form.error(form + " failed: " + failure.getMessage());
      }
      return true;
    }
  }
}
