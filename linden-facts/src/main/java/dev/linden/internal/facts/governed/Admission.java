package dev.linden.internal.facts.governed;

import dev.linden.AccessException;
import dev.linden.Symbol;
import dev.linden.facts.Edn;
import dev.linden.internal.facts.datalog.syntax.Clause;
import dev.linden.internal.facts.datalog.syntax.Element;
import dev.linden.internal.facts.datalog.syntax.ParsedQuery;
import dev.linden.internal.facts.datalog.syntax.Words;
import dev.linden.internal.facts.edn.Form;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Admits a query whose answer over {@link Cells} is its answer over their entities, and refuses any
 * other with the reason. It reads only the query, so a refusal tells nothing of the facts.
 */
final class Admission {
  private static final Set<String> AGGREGATES = Set.of("count", "sum", "avg");

  private final List<Symbol> by;
  private final Set<String> sources = new HashSet<>();

  /** Every form but those in which the entity and the measure have their place. */
  private final List<Form> others = new ArrayList<>();

  private String entity = "";
  private String value = "";
  private @Nullable Symbol measure;

  Admission(ParsedQuery query, Charter charter) {
    this.by = charter.by();
    query.where().forEach(clause -> admit(clause, "$", true));
    if (sources.size() != 1) {
      throw refusal(query.form(), "the patterns must be of one stream");
    }
    boolean keepsEntitiesApart = false;
    for (Form kept : query.with()) {
      if (!kept.name().equals(entity)) {
        throw refusal(
            kept, ":with " + kept + " would count an entity several times: use only " + entity);
      }
      keepsEntitiesApart = true;
    }
    for (Element element : query.find().elements()) {
      admit(element);
      keepsEntitiesApart |= element.variable().name().equals(entity);
    }
    others.addAll(query.in());
    others.forEach(this::requireOpen);
    if (!keepsEntitiesApart
        && query.find().elements().stream().anyMatch(Element.Aggregated.class::isInstance)) {
      throw refusal(
          query.form(),
          "equal values would count once, which tells that they are equal: add :with " + entity);
    }
  }

  /** The name of the source that it reads. */
  String source() {
    return sources.iterator().next();
  }

  /** The one attribute in it that is not to group by. */
  @Nullable Symbol measure() {
    return measure;
  }

  private void admit(Element element) {
    if (!(element instanceof Element.Aggregated call)) {
      others.add(element.form());
      if (element instanceof Element.Pulled) {
        throw refusal(element.form(), "pull gives single entities");
      }
    } else if (!AGGREGATES.contains(call.name()) || !call.arguments().isEmpty()) {
      throw refusal(
          call.form(), call.name() + " can give single values away: use count, sum or avg");
    } else if (!call.variable().name().equals(value)
        && !(call.name().equals("count") && call.variable().name().equals(entity))) {
      throw refusal(
          call.form(),
          "count the entity " + entity + ", or aggregate a value just as a pattern gives it");
    }
  }

  private void admit(Clause clause, String source, boolean isOutermost) {
    if (clause instanceof Clause.Pattern pattern) {
      sources.add(named(pattern.source(), source));
      admit(pattern, isOutermost);
    } else if (clause instanceof Clause.Not not) {
      not.clauses().forEach(inner -> admit(inner, named(not.source(), source), false));
      requireShared(not.form(), not.shared());
    } else if (clause instanceof Clause.Or or) {
      or.branches().stream()
          .flatMap(List::stream)
          .forEach(inner -> admit(inner, named(or.source(), source), false));
      requireShared(or.form(), or.shared());
    } else if (clause instanceof Clause.Expression) {
      requireNoSource(clause.form());
      others.add(clause.form());
    } else {
      throw refusal(clause.form(), "rules are not admitted: write their clauses out");
    }
  }

  /** A function that read the source would take the numbers of cells for values. */
  private static void requireNoSource(Form form) {
    if (Words.isSource(form)) {
      throw refusal(form, "no function or subquery reads the stream: write patterns");
    }
    form.items().forEach(Admission::requireNoSource);
  }

  private void requireShared(Form clause, List<Form> shared) {
    if (shared.stream().noneMatch(variable -> variable.name().equals(entity))) {
      throw refusal(clause, "each not and or must be about the one entity");
    }
  }

  private static String named(@Nullable Form source, String otherwise) {
    return source == null ? otherwise : source.name();
  }

  private void admit(Clause.Pattern pattern, boolean isOutermost) {
    List<Form> terms = pattern.terms();
    if (terms.size() < 2
        || terms.size() > 3
        || !(terms.get(1).value() instanceof Symbol attribute)) {
      throw refusal(pattern.form(), "a pattern is [?e :attribute value], with no transaction");
    } else if (!Words.isVariable(terms.get(0))
        || !(entity.isEmpty() || entity.equals(terms.get(0).name()))) {
      throw refusal(
          pattern.form(),
          "all patterns must begin with the same variable: a join or a named entity can single one out");
    }
    entity = terms.get(0).name();
    Form given = terms.get(terms.size() - 1);
    if (by.contains(attribute)) {
      others.add(given);
    } else if (measure != null || !isOutermost) {
      throw refusal(
          pattern.form(),
          "a query has one protected attribute, in one pattern outside not and or. " + choices());
    } else if ((terms.size() == 3 && !Words.isVariable(given) && !Words.isBlank(given))
        || given.name().equals(entity)) {
      throw refusal(pattern.form(), "it selects by a protected value. " + choices());
    } else {
      measure = attribute;
      value = Words.isVariable(given) ? given.name() : "";
    }
  }

  private void requireOpen(Form form) {
    if (Words.isVariable(form) && (form.name().equals(entity) || form.name().equals(value))) {
      throw refusal(
          form,
          form
              + " is protected, so it can be aggregated, but not shown, given, tested or computed with. "
              + choices());
    }
    form.items().forEach(this::requireOpen);
  }

  private String choices() {
    return by.isEmpty()
        ? "There is nothing to select or group by"
        : "Select and group by " + Edn.print(by);
  }

  private static AccessException refusal(Form place, String reason) {
    return AccessException.forbidden(
        String.valueOf(place.error("only aggregates may leave, and " + reason).getMessage()));
  }
}
