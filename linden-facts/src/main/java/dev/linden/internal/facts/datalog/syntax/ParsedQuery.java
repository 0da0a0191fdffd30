package dev.linden.internal.facts.datalog.syntax;

import dev.linden.internal.facts.edn.Form;
import dev.linden.internal.facts.edn.Name;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * A query that is well-formed.
 *
 * @param in sources, {@code %}, bindings and the names of pull patterns
 * @param limit {@link Long#MAX_VALUE} for none
 * @param timeout in milliseconds; {@link Long#MAX_VALUE} for none of its own
 */
public record ParsedQuery(
    Form form,
    Find find,
    List<Form> with,
    List<Form> in,
    List<Clause> where,
    List<Ordering> order,
    long offset,
    long limit,
    long timeout) {

  private static final Function<String, ParsedQuery> PARSED = Words.cached(ParsedQuery::parse);

  public static ParsedQuery of(String text) {
    return PARSED.apply(text);
  }

  /** The inputs that are still to be given, once some sources are. Without any, it is {@code $}. */
  public List<Form> parameters(Set<String> given) {
    if (in.isEmpty()) {
      return given.isEmpty()
          ? List.of(new Form(new Name("$"), List.of(), form.line(), form.column()))
          : in;
    }
    return given.isEmpty()
        ? in
        : in.stream().filter(input -> !given.contains(input.name())).toList();
  }

  public static ParsedQuery parse(Form form) {
    Sections sections = new Sections(form);
    Find find = Find.parse(sections);
    List<Form> in = sections.get("in");
    Set<String> names = new HashSet<>();
    for (Form input : in) {
      if (input.name().isEmpty()) {
        Binding.parse(input);
      } else if (!Words.isBlank(input) && !names.add(input.name())) {
        throw input.error(input + " is in :in twice");
      }
    }
    return new ParsedQuery(
        form,
        find,
        sections.get("with").stream().map(Words::variable).toList(),
        in,
        new ClauseParser().all(sections.get("where")),
        Ordering.parse(sections.get("order-by"), find.elements()),
        sections.number("offset", 0),
        Math.min(
            sections.number("limit", Long.MAX_VALUE), find.shape().isSingle() ? 1 : Long.MAX_VALUE),
        sections.number("timeout", Long.MAX_VALUE));
  }
}
