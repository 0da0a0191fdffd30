package dev.linden.internal.facts.datalog.plan;

import dev.linden.Symbol;
import dev.linden.internal.facts.datalog.function.Arguments;
import dev.linden.internal.facts.datalog.step.Read;
import dev.linden.internal.facts.datalog.syntax.Binding;
import dev.linden.internal.facts.datalog.syntax.Clause;
import dev.linden.internal.facts.edn.EdnPrinter;
import dev.linden.internal.facts.edn.Form;
import dev.linden.internal.facts.source.Attribute;
import dev.linden.internal.facts.source.Lookups;
import dev.linden.internal.facts.source.Source;
import java.util.List;

/** Turns patterns into goals, which it adds to others that must hold with them. */
record Patterns(Terms terms, List<Goal> goals) {

  void add(Clause.Pattern clause, Scope scope) {
    Form form = clause.form();
    List<Term> parts = scope.terms(clause.terms());
    Binding whole = new Binding(true, true, clause.terms());
    Object input = scope.source(clause.source(), form);
    if (input instanceof Lookups lookups) {
      goals.add(reading(lookups, form, parts, whole));
    } else {
      List<?> tuples =
          Arguments.items(input).stream()
              .filter(item -> !(item instanceof List<?> tuple) || tuple.size() >= parts.size())
              .toList();
      goals.add(new Relation(form, parts, tuples, whole));
    }
  }

  private Goal reading(Lookups lookups, Form form, List<Term> parts, Binding whole) {
    if (parts.size() > Read.PROVENANCE + 1) {
      throw form.error(
          "a pattern has at most six places: [entity attribute value transaction added provenance]");
    }
    Source source = lookups.source();
    while (parts.size() <= (source.isHistory() ? Read.ADDED : Read.VALUE)) {
      parts.add(terms.variable(form));
    }
    for (int place : new int[] {Read.ENTITY, Read.TRANSACTION, Read.PROVENANCE}) {
      if (place < parts.size()) {
        parts.set(place, entity(parts.get(place), lookups, form));
      }
    }
    Term name = parts.get(Read.ATTRIBUTE);
    if (!name.constant) {
      return new AnyAttribute(form, lookups, parts);
    } else if (name.value instanceof String) {
      throw name.form.error(
          "an attribute is a keyword such as :name, but this is " + EdnPrinter.brief(name.value));
    }
    Attribute attribute =
        name.value instanceof Symbol keyword
            ? lookups.attribute(keyword)
            : AnyAttribute.attribute(source, lookups, name.value);
    if (attribute == null) {
      refuseReverse(name, source);
      return new Relation(form, parts, List.of(), whole);
    } else if (attribute.ref()) {
      parts.set(Read.VALUE, entity(parts.get(Read.VALUE), lookups, form));
    }
    return new Pattern(form, source, attribute, parts);
  }

  /** A name that stands for several entities gives way to a variable that takes each. */
  private Term entity(Term given, Lookups lookups, Form clause) {
    Term term = given;
    if (given.constant) {
      List<Long> entities = given.form.blame(() -> lookups.entities(given.value));
      if (entities.size() > 1) {
        term = terms.variable(given.form);
        Binding each = new Binding(true, false, List.of(given.form));
        goals.add(new Relation(given.form, List.of(term), entities, each));
      }
    }
    term.useAsEntity(lookups, clause);
    return term;
  }

  private static void refuseReverse(Term name, Source source) {
    Symbol forward = name.value instanceof Symbol keyword ? Attribute.forward(keyword) : null;
    Attribute attribute = forward == null ? null : source.attribute(forward);
    if (attribute != null && attribute.ref()) {
      throw name.form.error(
          "a pattern takes no reverse attribute: use :" + forward + ", and swap its two ends");
    }
  }
}
