package dev.linden.internal.facts.datalog.syntax;

import dev.linden.internal.facts.edn.Form;
import java.util.ArrayList;
import java.util.List;

/**
 * The variables of a rule or an {@code or-join}, as in {@code [[?required] ?other]}.
 *
 * @param required how many of the first must be bound by the caller
 */
public record Head(List<Form> terms, int required) {

  static Head parse(List<Form> forms) {
    if (forms.isEmpty() || !forms.get(0).isSequence()) {
      return new Head(forms, 0);
    }
    List<Form> terms = new ArrayList<>(forms.get(0).items());
    terms.addAll(forms.subList(1, forms.size()));
    return new Head(terms, forms.get(0).size());
  }
}
