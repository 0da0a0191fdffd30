package dev.linden.internal.facts.datalog.plan;

import dev.linden.facts.EdnException;
import dev.linden.internal.facts.datalog.memory.Meter;
import dev.linden.internal.facts.datalog.step.Step;
import dev.linden.internal.facts.edn.Form;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** {@code not} and {@code not-join}: keeps a row unless some goals can be met for it. */
final class Negation extends Goal {

  private final List<Goal> goals;
  private final Meter meter;
  private @Nullable Plan plan;

  Negation(Form form, List<Term> shared, List<Goal> goals, Meter meter) {
    super(form, shared);
    this.goals = goals;
    this.meter = meter;
  }

  @Override
  @Nullable Estimate estimate(Plan before) {
    if (!Bits.covers(before.bound(), variables)) {
      return null;
    }
    if (plan == null) {
      List<Goal> joined = Islands.among(goals, variables, new BitSet(), meter);
      plan = new Planner(joined, new BitSet(), false, meter).after(Plan.start(variables));
    }
    return plan == null ? null : new Estimate(Math.max(0.5, 0.95 - plan.rows()), plan.cost());
  }

  @Override
  Step compile(Site site) {
    return Step.filter(
        Chain.probe(Objects.requireNonNull(plan), site.outline(), site.meter()).negate());
  }

  @Override
  @Nullable Term scatters(BitSet bound) {
    return Objects.requireNonNull(plan).stages().get(0).last().scatters(variables);
  }

  @Override
  boolean isSingle(BitSet bound) {
    return true;
  }

  @Override
  BitSet outputs() {
    return new BitSet();
  }

  @Override
  EdnException unbound(BitSet bound) {
    return Bits.covers(bound, variables)
        ? Planner.unbound(goals, variables)
        : unbound(terms, bound, ": to keep a variable inside, use not-join and leave it unlisted");
  }

  @Override
  String method(Site site) {
    return "unless";
  }
}
