package dev.linden.internal.facts.datalog.plan;

import dev.linden.internal.facts.datalog.function.Operator;
import dev.linden.internal.facts.datalog.step.Step;
import dev.linden.internal.facts.datalog.syntax.Binding;
import dev.linden.internal.facts.edn.Form;
import java.util.BitSet;
import java.util.List;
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

  final Operator operator;
  final List<Term> arguments;
  final @Nullable Result result;
  final List<Term> outputs;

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
        ? site.joinOnce(outputs, new Application(this, site.given(new BitSet(), variables)))
        : new Application(this, site);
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
}
