package dev.linden.internal.facts.datalog.syntax;

import dev.linden.internal.facts.edn.Form;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Parses the clauses of one query, or of one set of rules. */
final class ClauseParser {

  /** Planning takes time, and running takes stack, for each. */
  private static final int MAX_CLAUSES = 500;

  private int count;

  List<Clause> all(List<Form> forms) {
    List<Clause> clauses = new ArrayList<>();
    for (Form form : forms) {
      if (form.isSequence() && form.size() > 1 && form.get(0).name().equals("and")) {
        clauses.addAll(all(form.from(1)));
      } else {
        clauses.add(one(form));
      }
    }
    return clauses;
  }

  private Clause one(Form form) {
    if (++count > MAX_CLAUSES) {
      throw form.error("this is over the limit of " + MAX_CLAUSES + " clauses");
    }
    Form source = form.size() > 0 && Words.isSource(form.get(0)) ? form.get(0) : null;
    List<Form> parts = form.from(source == null ? 0 : 1);
    if (!form.isSequence() || parts.isEmpty()) {
      throw form.error("a clause such as [?e :name ?name] was expected, but this is " + form);
    }
    Form first = parts.get(0);
    List<Form> rest = parts.subList(1, parts.size());
    if (Words.isCall(first)) {
      if (rest.size() > 1) {
        throw rest.get(1).error("a function has one binding: to bind several, write [?x ?y]");
      }
      return new Clause.Expression(form, first, rest.isEmpty() ? null : Binding.parse(rest.get(0)));
    } else if (!Words.isPlain(first)) {
      return new Clause.Pattern(Words.bounded(form), source, parts);
    }
    return switch (first.name()) {
      case "not" -> {
        List<Clause> clauses = all(body(form, rest, 0));
        yield new Clause.Not(form, source, List.copyOf(variables(clauses).values()), clauses);
      }
      case "not-join" ->
          new Clause.Not(form, source, head(form, rest).terms(), all(body(form, rest, 1)));
      case "or" -> or(form, source, body(form, rest, 0));
      case "or-join" -> {
        Head head = head(form, rest);
        yield new Clause.Or(
            form, source, head.terms(), head.required(), branches(body(form, rest, 1)));
      }
      default -> new Clause.RuleCall(Words.bounded(form), source, first.name(), rest);
    };
  }

  private Clause or(Form form, @Nullable Form source, List<Form> forms) {
    List<List<Clause>> branches = branches(forms);
    Map<String, Form> shared = variables(branches.get(0));
    for (int i = 1; i < branches.size(); i++) {
      Set<String> used = variables(branches.get(i)).keySet();
      if (!used.equals(shared.keySet())) {
        throw forms
            .get(i)
            .error(
                "each branch of an or must use the same variables, but the first has %s and this has %s: use or-join"
                    .formatted(shared.keySet(), used));
      }
    }
    return new Clause.Or(form, source, List.copyOf(shared.values()), 0, branches);
  }

  private List<List<Clause>> branches(List<Form> forms) {
    return forms.stream().map(form -> all(List.of(form))).toList();
  }

  private static List<Form> body(Form form, List<Form> rest, int skipped) {
    if (rest.size() <= skipped) {
      throw form.error(form + " needs at least one clause");
    }
    return rest.subList(skipped, rest.size());
  }

  private static Head head(Form form, List<Form> rest) {
    if (rest.isEmpty() || !rest.get(0).isSequence()) {
      throw form.error("this must begin with the variables to join on, as in [?e]");
    }
    Head head = Head.parse(rest.get(0).items());
    head.terms().forEach(Words::variable);
    return head;
  }

  /** The variables that clauses share with their surroundings, by name. */
  private static Map<String, Form> variables(List<Clause> clauses) {
    Map<String, Form> variables = new LinkedHashMap<>();
    for (Clause clause : clauses) {
      collect(
          clause instanceof Clause.Not not
              ? not.shared()
              : clause instanceof Clause.Or or ? or.shared() : clause.form().items(),
          variables);
    }
    return variables;
  }

  private static void collect(List<Form> forms, Map<String, Form> variables) {
    for (Form form : forms) {
      if (Words.isVariable(form)) {
        variables.putIfAbsent(form.name(), form);
      } else if (Words.isCall(form) && form.get(0).name().equals("q") && form.size() > 1) {
        collect(form.from(2), variables);
      } else {
        collect(form.items(), variables);
      }
    }
  }
}
