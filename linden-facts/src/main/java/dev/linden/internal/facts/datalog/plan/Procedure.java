package dev.linden.internal.facts.datalog.plan;

import dev.linden.internal.facts.datalog.memory.Meter;
import dev.linden.internal.facts.datalog.table.Fixpoint;
import dev.linden.internal.facts.datalog.table.Table;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A recursive rule over one source. It is planned anew for each choice of given arguments. */
final class Procedure {

  /** What a call is taken to be while the rule itself is being planned. */
  private static final Estimate UNDER_WAY = new Estimate(4, 2_000);

  /** How many answers there are taken to be for each that needs no recursion. */
  private static final double GROWTH = 10;

  private static final double ANSWER = 200;

  /**
   * A definition that is being compiled.
   *
   * @param tail its last goal, if the answers of that call are its own answers, unchanged
   */
  record Body(Procedure procedure, Table table, @Nullable Call tail) {}

  private record Ordered(Plan plan, @Nullable Call tail) {}

  final List<Term> parameters;
  final Term subgoal;
  final Fixpoint fixpoint;
  private final int required;
  private final Meter meter;
  private final List<List<Goal>> bodies = new ArrayList<>();
  private final Map<BitSet, Optional<Estimate>> estimates = new HashMap<>();
  private final Map<BitSet, Table> tables = new HashMap<>();
  private boolean complaining;

  Procedure(List<Term> parameters, int required, Term subgoal, Fixpoint fixpoint, Meter meter) {
    this.parameters = parameters;
    this.required = required;
    this.subgoal = subgoal;
    this.fixpoint = fixpoint;
    this.meter = meter;
  }

  void define(List<Goal> body) {
    if (body.size() == 1 && body.get(0) instanceof Union union) {
      union.branches.forEach(this::define);
    } else {
      bodies.add(body);
    }
  }

  /** Null if the arguments in the given places are not enough. */
  @Nullable Estimate estimate(BitSet given) {
    if (!estimates.containsKey(given)) {
      estimates.put(given, Optional.of(UNDER_WAY));
      estimates.put(
          given, Optional.ofNullable(given.nextClearBit(0) < required ? null : total(given)));
    }
    return estimates.get(given).orElse(null);
  }

  private @Nullable Estimate total(BitSet given) {
    double rows = 0;
    double cost = 0;
    for (List<Goal> body : bodies) {
      Ordered ordered = order(body, given);
      if (ordered == null) {
        return null;
      }
      rows +=
          ordered.plan.rows() * (body.stream().anyMatch(goal -> goal.calls(fixpoint)) ? 1 : GROWTH);
      cost += ordered.plan.cost();
    }
    return new Estimate(
        given.cardinality() == parameters.size() ? 0.5 : rows, cost + rows * ANSWER);
  }

  Table table(BitSet given, Outline outline) {
    Table table = tables.get(given);
    if (table == null) {
      table =
          new Table(
              Term.slots(parameters(given, true)),
              Term.slots(parameters(given, false)),
              subgoal.slot,
              fixpoint);
      tables.put(given, table);
      for (List<Goal> body : bodies) {
        Ordered ordered = order(body, given);
        if (ordered == null) {
          throw subgoal.form.error("this rule is called with too little bound" + complaint(given));
        }
        Chain chain = new Chain(new Body(this, table, ordered.tail), meter);
        chain.add(
            ordered.plan,
            Term.variables(parameters(given, false)),
            outline.add(() -> "by definition"));
        table.addBody(chain.end(table.answering()));
      }
    }
    return table;
  }

  private List<Term> parameters(BitSet given, boolean known) {
    return IntStream.range(0, parameters.size())
        .filter(place -> given.get(place) == known)
        .mapToObj(parameters::get)
        .toList();
  }

  /** Two shapes are better than their estimates can show, and are taken where they are found. */
  private @Nullable Ordered order(List<Goal> body, BitSet given) {
    Plan start = Plan.start(Term.variables(parameters(given, true)));
    List<Term> sought = parameters(given, false);
    for (Goal goal : body) {
      if (goal instanceof Call call && call.calls(fixpoint)) {
        List<Goal> rest = body.stream().filter(other -> !other.equals(call)).toList();
        boolean own = isOwnSubgoal(call, given, start.bound());
        Plan plan =
            own ? extending(start.then(call), rest, sought) : endingWith(call, start, rest, sought);
        if (plan != null) {
          return new Ordered(plan, own ? null : call);
        }
      }
    }
    Plan plan = extending(start, body, sought);
    return plan == null ? null : new Ordered(plan, null);
  }

  /** Such a call opens no new subgoal: put first, it extends each answer once. */
  private boolean isOwnSubgoal(Call call, BitSet given, BitSet bound) {
    return call.procedure.equals(this)
        && call.given(bound).equals(given)
        && given.stream().allMatch(place -> call.terms.get(place).equals(parameters.get(place)));
  }

  private @Nullable Plan extending(@Nullable Plan start, List<Goal> goals, List<Term> sought) {
    Plan plan =
        start == null
            ? null
            : new Planner(goals, Term.variables(sought), false, meter).after(start);
    return plan != null && Term.allIn(sought, plan.bound()) ? plan : null;
  }

  /** Null unless the other goals leave exactly what is sought for the call to find. */
  private @Nullable Plan endingWith(Call call, Plan start, List<Goal> rest, List<Term> sought) {
    BitSet bound = (BitSet) start.bound().clone();
    rest.forEach(goal -> bound.or(goal.variables));
    if (!call.terms.stream().filter(term -> !term.isIn(bound)).toList().equals(sought)) {
      return null;
    }
    Plan plan = new Planner(rest, call.variables, false, meter).after(start);
    return plan == null ? null : plan.then(call);
  }

  /** What in the rule's own text cannot run, if that can be told. */
  String complaint(BitSet given) {
    BitSet bound = Term.variables(parameters(given, true));
    for (List<Goal> body : complaining ? List.<List<Goal>>of() : bodies) {
      List<Goal> own = body.stream().filter(goal -> !goal.calls(fixpoint)).toList();
      if (Planner.runnable(own, bound).stages().size() < own.size()) {
        complaining = true;
        return " (in the rules, " + Planner.unbound(body, bound).getMessage() + ")";
      }
    }
    return "";
  }
}
