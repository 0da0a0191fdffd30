package dev.linden.internal.facts.datalog.plan;

import dev.linden.facts.EdnException;
import dev.linden.internal.facts.datalog.memory.Meter;
import dev.linden.internal.facts.datalog.step.Step;
import dev.linden.internal.facts.datalog.table.Fixpoint;
import dev.linden.internal.facts.edn.Form;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** {@code or}, {@code or-join}, and the definitions of a rule that is not recursive. */
final class Union extends Goal {

  final List<List<Goal>> branches;
  private final List<Term> required;
  private final Meter meter;
  private final Map<BitSet, Optional<Estimate>> estimates = new HashMap<>();

  /**
   * @param required how many of the first shared terms must be bound outside it
   */
  Union(Form form, List<Term> shared, int required, List<List<Goal>> branches, Meter meter) {
    super(form, shared);
    this.required = shared.subList(0, required);
    this.branches = branches;
    this.meter = meter;
  }

  @Override
  @Nullable Estimate estimate(Plan before) {
    BitSet given = Bits.both(before.bound(), variables);
    if (!estimates.containsKey(given)) {
      estimates.put(given, Optional.ofNullable(Term.allIn(required, given) ? total(given) : null));
    }
    return estimates.get(given).orElse(null);
  }

  private @Nullable Estimate total(BitSet given) {
    double rows = 0;
    double cost = 0;
    for (List<Goal> branch : branches) {
      Plan plan = new Planner(branch, variables, false, meter).after(Plan.start(given));
      if (plan == null || !Bits.covers(plan.bound(), variables)) {
        return null;
      }
      rows += plan.rows();
      cost += plan.cost();
    }
    return new Estimate(given.equals(variables) ? Math.min(0.95, rows) : rows, cost);
  }

  @Override
  Step compile(Site site) {
    BitSet bound = site.before().bound();
    BitSet wanted = Bits.both(site.live(), Bits.union(bound, variables));
    Step[] firsts = new Step[branches.size()];
    Step union =
        new Step() {
          @Override
          public boolean run(@Nullable Object[] row) {
            meter.step();
            for (Step first : firsts) {
              if (!first.run(row)) {
                return false;
              }
            }
            return true;
          }
        };
    for (int i = 0; i < firsts.length; i++) {
      Plan plan = new Planner(branches.get(i), wanted, false, meter).require(Plan.start(bound));
      String label = i == 0 ? "either" : "or";
      firsts[i] =
          new Chain(site.body(), meter)
              .add(plan, wanted, site.outline().add(() -> label))
              .end(union.exit());
    }
    return union;
  }

  @Override
  void declare(Uniqueness uniqueness) {
    uniqueness.mayRepeat();
  }

  @Override
  boolean calls(Fixpoint fixpoint) {
    return branches.stream().flatMap(List::stream).anyMatch(goal -> goal.calls(fixpoint));
  }

  @Override
  EdnException unbound(BitSet bound) {
    if (!Term.allIn(required, bound)) {
      return unbound(required, bound, "");
    }
    for (List<Goal> branch : branches) {
      Plan plan = Planner.runnable(branch, bound);
      if (plan.stages().size() < branch.size()) {
        return Planner.unbound(branch, bound);
      } else if (!Bits.covers(plan.bound(), variables)) {
        return unbound(
            terms, plan.bound(), ", and one of its alternatives does not bind it either");
      }
    }
    return super.unbound(bound);
  }

  @Override
  String method(Site site) {
    return "union";
  }
}
