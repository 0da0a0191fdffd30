package dev.linden.internal.facts.datalog.plan;

import dev.linden.internal.facts.datalog.function.Sign;
import dev.linden.internal.facts.datalog.memory.Meter;
import dev.linden.internal.facts.datalog.syntax.Clause;
import dev.linden.internal.facts.datalog.syntax.Rule;
import dev.linden.internal.facts.datalog.syntax.Rules;
import dev.linden.internal.facts.datalog.syntax.Words;
import dev.linden.internal.facts.datalog.table.Fixpoint;
import dev.linden.internal.facts.edn.Form;
import dev.linden.internal.value.Limits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Turns clauses into goals. Rules that are not recursive are written out where they are called. */
final class Translator {

  /** Past this many goals, further rules get tables, so that calls of calls cannot multiply. */
  private static final int MOST_WRITTEN_OUT = 300;

  private final Execution execution;
  private final Terms terms;
  private final Meter meter;
  private final Expressions expressions;
  private final Map<List<String>, Procedure> procedures = new HashMap<>();
  private final Map<String, Fixpoint> fixpoints = new HashMap<>();
  private int count;
  private int depth;

  Translator(Execution execution) {
    this.execution = execution;
    this.terms = execution.terms;
    this.meter = execution.meter;
    this.expressions = new Expressions(execution);
  }

  /** Adds to goals that must hold together, and returns them all. */
  List<Goal> conjunction(List<Clause> clauses, Scope scope, List<Goal> goals) {
    clauses.forEach(clause -> add(clause, scope, goals));
    Comparison.introduce(goals);
    return goals;
  }

  private void add(Clause clause, Scope scope, List<Goal> goals) {
    count++;
    if (clause instanceof Clause.Pattern pattern) {
      new Patterns(terms, goals).add(pattern, scope);
    } else if (clause instanceof Clause.Expression expression) {
      expressions.add(expression, scope, goals);
    } else if (clause instanceof Clause.Not not) {
      List<Term> shared = scope.terms(not.shared());
      goals.add(
          new Negation(
              not.form(),
              shared,
              branch(not.clauses(), scope.inner(not.source()), not.shared(), shared),
              meter));
    } else if (clause instanceof Clause.Or or) {
      List<Term> shared = scope.terms(or.shared());
      List<List<Goal>> branches = new ArrayList<>();
      or.branches()
          .forEach(
              branch ->
                  branches.add(branch(branch, scope.inner(or.source()), or.shared(), shared)));
      goals.add(new Union(or.form(), shared, or.required(), branches, meter));
    } else if (clause instanceof Clause.RuleCall call) {
      if (++depth > Limits.MAX_DEPTH) {
        throw call.form()
            .error("rules call each other over the limit of " + Limits.MAX_DEPTH + " levels deep");
      }
      rule(call, scope, goals);
      depth--;
    }
  }

  private List<Goal> branch(
      List<Clause> clauses, Scope inner, List<Form> names, List<Term> shared) {
    for (int i = 0; i < names.size(); i++) {
      inner.define(names.get(i), shared.get(i));
    }
    return conjunction(clauses, inner, new ArrayList<>());
  }

  private void rule(Clause.RuleCall call, Scope scope, List<Goal> goals) {
    Rules all = execution.inputs.rules();
    List<Rule> rules = all.called(call);
    List<Term> arguments = scope.terms(call.arguments());
    int required = rules.stream().mapToInt(rule -> rule.head().required()).max().orElseThrow();
    if (all.isRecursive(call.name()) || count > MOST_WRITTEN_OUT) {
      Procedure procedure = procedure(call, rules, required, scope);
      for (int i = 0; i < arguments.size(); i++) {
        terms.link(procedure.parameters.get(i), arguments.get(i), call.form());
      }
      goals.add(new Call(call.form(), procedure, arguments));
    } else if (rules.size() == 1 && required == 0) {
      Scope inner = scope.inner(call.source());
      goals.addAll(head(rules.get(0), arguments, inner));
      rules.get(0).clauses().forEach(clause -> add(clause, inner, goals));
    } else {
      goals.add(
          new Union(
              call.form(), arguments, required, bodies(call, rules, arguments, scope), meter));
    }
  }

  private Procedure procedure(Clause.RuleCall call, List<Rule> rules, int required, Scope scope) {
    List<String> key = List.of(call.name(), scope.sourceName(call.source()));
    Procedure procedure = procedures.get(key);
    if (procedure == null) {
      List<Term> parameters = rules.get(0).head().terms().stream().map(terms::variable).toList();
      Fixpoint fixpoint =
          fixpoints.computeIfAbsent(
              execution.inputs.rules().cycle(call.name()), cycle -> new Fixpoint(meter));
      procedure = new Procedure(parameters, required, terms.variable(call.form()), fixpoint, meter);
      procedures.put(key, procedure);
      bodies(call, rules, parameters, scope).forEach(procedure::define);
    }
    return procedure;
  }

  private List<List<Goal>> bodies(
      Clause.RuleCall call, List<Rule> rules, List<Term> arguments, Scope scope) {
    List<List<Goal>> bodies = new ArrayList<>();
    for (Rule rule : rules) {
      Scope inner = scope.inner(call.source());
      bodies.add(conjunction(rule.clauses(), inner, head(rule, arguments, inner)));
    }
    return bodies;
  }

  /** Names the arguments. A constant or a repeated variable in the head is a goal of its own. */
  private List<Goal> head(Rule rule, List<Term> arguments, Scope inner) {
    List<Goal> goals = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      Form name = rule.head().terms().get(i);
      if (!inner.define(name, arguments.get(i)) && !Words.isBlank(name)) {
        goals.add(
            expressions
                .comparison(rule.form().get(0), Sign.EQUAL, arguments.get(i), inner.term(name))
                .unifying());
      }
    }
    return goals;
  }
}
