package dev.linden.internal.facts.datalog.plan;

import dev.linden.internal.facts.datalog.function.Arguments;
import dev.linden.internal.facts.datalog.syntax.Words;
import dev.linden.internal.facts.edn.Form;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What names mean at one place in a query. */
final class Scope {

  private final Inputs inputs;
  private final Terms terms;
  private final Map<String, Term> variables = new HashMap<>();

  /** What {@code $} stands for here. */
  final String source;

  Scope(Inputs inputs, Terms terms, String source) {
    this.inputs = inputs;
    this.terms = terms;
    this.source = source;
  }

  /** A scope with none of these variables, and perhaps another source for {@code $}. */
  Scope inner(@Nullable Form prefix) {
    return new Scope(inputs, terms, sourceName(prefix));
  }

  String sourceName(@Nullable Form prefix) {
    return prefix == null || prefix.name().equals("$") ? source : prefix.name();
  }

  /** A {@link Lookups}, or a collection of tuples. */
  Object source(@Nullable Form prefix, Form clause) {
    return inputs.source(sourceName(prefix), prefix == null ? clause : prefix);
  }

  /** False if the form is no variable, or has a meaning already. */
  boolean define(Form name, Term term) {
    return Words.isVariable(name) && variables.putIfAbsent(name.name(), term) == null;
  }

  /** Each use of a constant has a term of its own, since one use may be as an entity. */
  Term term(Form form) {
    if (Words.isBlank(form)) {
      return terms.variable(form);
    } else if (!Words.isVariable(form)) {
      return terms.constant(form, form.blame(() -> Arguments.value(Words.unquoted(form).value())));
    } else if (!variables.containsKey(form.name())) {
      define(form, terms.variable(form));
    }
    Term term = Objects.requireNonNull(variables.get(form.name()));
    return term.constant ? terms.constant(form, term.value) : term;
  }

  List<Term> terms(List<Form> forms) {
    List<Term> resolved = new ArrayList<>();
    forms.forEach(form -> resolved.add(term(form)));
    return resolved;
  }
}
