package dev.linden.internal.facts.datalog.plan;

import dev.linden.internal.facts.datalog.step.Step;
import java.util.BitSet;
import java.util.List;

/** Goals that need nothing from the others. They run once, and their rows are joined by hashing. */
final class Island extends Goal {

  private static final double ROW = 60;

  final Plan plan;

  /**
   * @param shared the variables that are needed outside
   */
  Island(Plan plan, List<Term> shared) {
    super(plan.last().form, shared);
    this.plan = plan;
  }

  @Override
  Estimate estimate(Plan before) {
    double rows = before.bound().intersects(variables) ? Math.min(2, plan.rows()) : plan.rows();
    return new Estimate(rows, ROW * (1 + rows));
  }

  @Override
  Step compile(Site site) {
    Chain chain = new Chain(null, site.meter()).add(plan, variables, site.outline());
    return site.joinOnce(terms, chain.asStep());
  }

  @Override
  boolean isSingle(BitSet bound) {
    return Bits.covers(bound, variables);
  }

  @Override
  String method(Site site) {
    return "hash join with the rows of";
  }
}
