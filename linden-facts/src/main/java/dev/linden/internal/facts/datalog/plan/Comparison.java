package dev.linden.internal.facts.datalog.plan;

import dev.linden.internal.facts.datalog.function.Sign;
import dev.linden.internal.facts.datalog.step.Compare;
import dev.linden.internal.facts.datalog.step.Step;
import dev.linden.internal.facts.datalog.step.Target;
import dev.linden.internal.facts.edn.Form;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A comparison of two terms. An equality may bind one of them, which turns a filter into a seek.
 */
final class Comparison extends Goal {

  private static final double COST = 5;

  final Sign sign;
  private final Term left;
  private final Term right;
  private final BitSet bindable = new BitSet();

  /** Whether a pattern's estimate already allows for it. */
  private boolean counted;

  Comparison(Form form, Sign sign, Term left, Term right) {
    super(form, List.of(left, right));
    this.sign = sign;
    this.left = left;
    this.right = right;
  }

  /** Lets an equality bind its sides, though no other goal has them. */
  Comparison unifying() {
    bindable.or(variables);
    return this;
  }

  /** Tells each comparison and each pattern of the others that must hold with it. */
  static void introduce(List<Goal> goals) {
    for (Goal goal : goals) {
      if (goal instanceof Comparison comparison) {
        goals.forEach(comparison::meet);
      }
    }
  }

  private void meet(Goal other) {
    if (other instanceof Pattern pattern && pattern.range.offer(this)) {
      counted |= left.constant || right.constant;
    } else if (sign == Sign.EQUAL && !(other instanceof Comparison)) {
      // Only what could be bound anyway, so that a misspelt variable is still an error.
      bindable.or(Bits.both(variables, other.outputs()));
    }
  }

  boolean orders(Term term) {
    return sign.isOrdering() && left.equals(term) != right.equals(term);
  }

  Term other(Term term) {
    return left.equals(term) ? right : left;
  }

  boolean isUpperBoundOf(Term term) {
    return sign.isUpperBound() == left.equals(term);
  }

  @Override
  @Nullable Estimate estimate(Plan before) {
    BitSet bound = before.bound();
    if (left.isIn(bound) && right.isIn(bound)) {
      return new Estimate(
          counted || sign == Sign.UNEQUAL ? 0.95 : sign == Sign.EQUAL ? 0.05 : 0.4, COST);
    }
    Term open = left.isIn(bound) ? right : left;
    return other(open).isIn(bound) && bindable.get(open.slot) ? new Estimate(1, COST) : null;
  }

  @Override
  Step compile(Site site) {
    if (site.knows(left) && site.knows(right)) {
      return new Compare(sign, left.slot, right.slot);
    }
    Term open = site.knows(left) ? right : left;
    Target target = new Target(open.slot, false);
    int from = other(open).slot;
    return Step.filter(row -> target.accept(row[from], row));
  }

  @Override
  boolean isSingle(BitSet bound) {
    return true;
  }

  @Override
  void declare(Uniqueness uniqueness) {
    if (sign == Sign.EQUAL) {
      uniqueness.fixes(List.of(left), terms);
      uniqueness.fixes(List.of(right), terms);
    }
  }

  @Override
  BitSet outputs() {
    return bindable;
  }

  @Override
  String method(Site site) {
    return site.knows(left) && site.knows(right) ? "filter" : "bind";
  }
}
