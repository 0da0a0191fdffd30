package dev.linden.internal.facts.space;

import dev.linden.internal.facts.datalog.function.Arguments;
import dev.linden.internal.facts.datalog.syntax.Binding;
import dev.linden.internal.facts.datalog.syntax.Words;
import dev.linden.internal.facts.edn.Form;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The variables in reach of a clause, and the source that it reads unless it names one. */
record Scope(Map<String, Term> terms, String source) {

  Term term(Form form) {
    if (Words.isVariable(form)) {
      return terms.computeIfAbsent(form.name(), name -> new Term());
    }
    try {
      return new Term(Collections.singleton(Arguments.value(Words.unquoted(form).value())));
    } catch (IllegalArgumentException notAConstant) {
      return new Term();
    }
  }

  String source(@Nullable Form named) {
    return named == null || named.name().equals("$") ? source : named.name();
  }

  /** A scope in which only these variables are in reach, under other names. */
  Scope inner(List<Form> outer, List<Form> names, @Nullable Form source) {
    Map<String, Term> shared = new HashMap<>();
    for (int i = 0; i < outer.size(); i++) {
      shared.put(names.get(i).name(), term(outer.get(i)));
    }
    return new Scope(shared, source(source));
  }

  /** Gives each variable of an input all the values that it takes. */
  void bind(Binding binding, @Nullable Object input) {
    Collection<?> items =
        binding.many() && input instanceof Collection<?> all ? all : Collections.singleton(input);
    if (!binding.many() || input instanceof Collection) {
      for (int i = 0; i < binding.names().size(); i++) {
        int place = i;
        terms.put(
            binding.names().get(i).name(),
            new Term(items.stream().map(item -> binding.part(item, place)).toList()));
      }
    }
  }
}
