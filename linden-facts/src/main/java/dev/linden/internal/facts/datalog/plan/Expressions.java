package dev.linden.internal.facts.datalog.plan;

import dev.linden.internal.facts.datalog.function.Arguments;
import dev.linden.internal.facts.datalog.function.Operator;
import dev.linden.internal.facts.datalog.function.Readers;
import dev.linden.internal.facts.datalog.function.Registry;
import dev.linden.internal.facts.datalog.function.Sign;
import dev.linden.internal.facts.datalog.syntax.Binding;
import dev.linden.internal.facts.datalog.syntax.Clause;
import dev.linden.internal.facts.datalog.syntax.ParsedQuery;
import dev.linden.internal.facts.datalog.syntax.Words;
import dev.linden.internal.facts.edn.Form;
import dev.linden.internal.facts.source.Lookups;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns predicates and functions into goals. */
final class Expressions {

  private final Execution execution;
  private final Terms terms;

  Expressions(Execution execution) {
    this.execution = execution;
    this.terms = execution.terms;
  }

  void add(Clause.Expression clause, Scope scope, List<Goal> goals) {
    Form form = clause.form();
    Binding binding = clause.binding();
    String name = Registry.plain(clause.call().get(0).name());
    Operator operator = operator(clause.call(), scope);
    List<Term> arguments = arguments(clause.call(), scope, goals);
    Sign sign = Sign.named(name);
    if (binding == null && sign != null && arguments.size() == 2) {
      goals.add(comparison(form, sign, arguments.get(0), arguments.get(1)));
    } else if (binding == null && sign != null && sign != Sign.UNEQUAL) {
      for (int i = 1; i < arguments.size(); i++) {
        goals.add(comparison(form, sign, arguments.get(i - 1), arguments.get(i)));
      }
    } else if (binding == null) {
      goals.add(new Computation(form, operator, arguments, null));
      if (name.equals("starts-with?")) {
        prefix(form, arguments.get(0), arguments.get(1), goals);
      }
    } else if (name.equals("ground") && binding.many() && arguments.get(0).constant) {
      goals.add(relation(form, binding, arguments.get(0).value, scope));
    } else {
      goals.add(
          new Computation(
              form,
              operator,
              arguments,
              new Computation.Result(binding, scope.terms(binding.names()), false)));
    }
  }

  static Goal relation(Form form, Binding binding, @Nullable Object value, Scope scope) {
    Collection<?> items =
        binding.many() ? form.blame(() -> Arguments.items(value)) : Collections.singleton(value);
    return new Relation(form, scope.terms(binding.names()), items, binding);
  }

  Comparison comparison(Form form, Sign sign, Term left, Term right) {
    if (!sign.isOrdering()) {
      terms.link(left, right, form);
      terms.link(right, left, form);
    }
    return new Comparison(form, sign, left, right);
  }

  /** The strings with a prefix are a range, which an index can find. */
  private void prefix(Form form, Term text, Term prefix, List<Goal> goals) {
    if (prefix.value instanceof String start
        && !start.isEmpty()
        && start.chars().allMatch(c -> c + 1 < Character.MIN_SURROGATE)) {
      int last = start.length() - 1;
      String after = start.substring(0, last) + (char) (start.charAt(last) + 1);
      goals.add(new Comparison(form, Sign.AT_LEAST, text, prefix));
      goals.add(new Comparison(form, Sign.LESS, text, terms.constant(form, after)));
    }
  }

  private static boolean isSubquery(Form call) {
    return Registry.plain(call.get(0).name()).equals("q") && call.size() > 1;
  }

  private Operator operator(Form call, Scope scope) {
    if (Registry.replacesRegex(call)) {
      return Objects.requireNonNull(execution.registry.operators().get("re-replace"));
    } else if (!isSubquery(call)) {
      return execution.registry.operator(call);
    }
    ParsedQuery query = ParsedQuery.parse(Words.unquoted(call.get(1)));
    List<Form> inputs = call.from(2);
    int[] varying =
        IntStream.range(0, inputs.size())
            .filter(
                i ->
                    Words.isCall(Words.unquoted(inputs.get(i)))
                        || (Words.isVariable(inputs.get(i)) && !scope.term(inputs.get(i)).constant))
            .toArray();
    return new Operator(0, Operator.ANY, new Subquery(execution, query, varying));
  }

  private List<Term> arguments(Form call, Scope scope, List<Goal> goals) {
    List<Term> arguments = new ArrayList<>();
    boolean reads = Readers.has(Registry.plain(call.get(0).name()));
    for (Form form : Words.bounded(call).from(isSubquery(call) ? 2 : 1)) {
      if (Words.isSource(form) && (isSubquery(call) || (reads && arguments.isEmpty()))) {
        arguments.add(terms.constant(form, scope.source(form, form)));
      } else if (form.name().equals("%") && isSubquery(call)) {
        arguments.add(terms.constant(form, execution.inputs.rules()));
      } else {
        arguments.add(
            Words.isCall(Words.unquoted(form))
                ? nested(Words.unquoted(form), scope, goals)
                : scope.term(form));
      }
    }
    if (reads && arguments.get(0).value instanceof Lookups source) {
      arguments.get(1).useAsEntity(source, call);
    }
    return arguments;
  }

  private Term nested(Form call, Scope scope, List<Goal> goals) {
    Term value = terms.variable(call);
    Computation.Result result =
        new Computation.Result(new Binding(false, false, List.of(call)), List.of(value), true);
    goals.add(new Computation(call, operator(call, scope), arguments(call, scope, goals), result));
    return value;
  }
}
