package dev.linden.internal.facts.governed;

import dev.linden.Symbol;
import dev.linden.facts.Edn;
import dev.linden.internal.facts.datalog.syntax.ParsedQuery;
import dev.linden.internal.facts.edn.EdnPrinter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The terms on which a token computes over streams.
 *
 * @param attributes those that exist for it; empty for all
 * @param where Datalog clauses that pick the entities {@code ?e} that exist for it; empty for all
 * @param group the fewest entities that an aggregate may be of; 0 if rows may leave too
 * @param by the attributes by which aggregates may be selected and grouped
 * @param fuel for one run
 * @param result the most bytes that one run may give, as EDN
 * @param budget fuel for all runs together
 * @param runs how many there may be
 */
public record Charter(
    List<Symbol> attributes,
    List<?> where,
    long group,
    List<Symbol> by,
    long fuel,
    long result,
    long budget,
    long runs) {
  /** What any run costs. */
  public static final long LEAST_FUEL = 1000;

  public static final Charter USUAL =
      new Charter(List.of(), List.of(), 0, List.of(), 10_000_000, 64 << 10, 1_000_000_000, 1000);

  /** Errors are cut to the size of a result, and need this much to be of use. */
  private static final long LEAST_RESULT = 256;

  private static final long LARGEST_RESULT = 1 << 20;

  public Charter {
    require(group == 0 || group >= 2, "the least group size is at least 2");
    require(group > 0 || by.isEmpty(), "\"by\" is for aggregates: give a least group size too");
    require(
        Math.min(fuel, budget) > LEAST_FUEL,
        "fuel and budget must be over " + LEAST_FUEL + ", which any run costs");
    require(
        result >= LEAST_RESULT && result <= LARGEST_RESULT,
        "the size of a result is from " + LEAST_RESULT + " to " + LARGEST_RESULT + " bytes");
    require(runs > 0, "the number of runs is at least 1");
    attributes =
        attributes.isEmpty()
            ? List.of()
            : Stream.concat(attributes.stream(), by.stream()).distinct().toList();
    by = by.stream().distinct().toList();
    if (!where.isEmpty()) {
      require(
          where.stream().allMatch(List.class::isInstance)
              && Edn.print(where).matches("(?s).*\\?e[\\s\\])].*"),
          "the filter is clauses about ?e, such as [?e :person/site \"Oslo\"]");
      ParsedQuery.of(filter(where));
    }
  }

  /** Reads a map such as {@code {:attributes [:pay] :group 5}}. What it leaves out is as usual. */
  public static Charter parse(String edn) {
    return USUAL.with(edn);
  }

  /** With the terms in a map in place of these. The filter is never kept: filters add up. */
  public Charter with(String edn) {
    if (!(Edn.read(edn) instanceof Map<?, ?> map)) {
      throw new IllegalArgumentException(
          "a charter is a map, such as {:attributes [:pay] :group 5}");
    }
    Map<Object, @Nullable Object> given = new HashMap<>(map);
    Charter next =
        new Charter(
            names(take(given, "attributes", List.class, attributes)),
            take(given, "where", List.class, List.of()),
            take(given, "group", Long.class, group),
            names(take(given, "by", List.class, by)),
            take(given, "fuel", Long.class, fuel),
            take(given, "result", Long.class, result),
            take(given, "budget", Long.class, budget),
            take(given, "runs", Long.class, runs));
    require(given.isEmpty(), "a charter has no " + EdnPrinter.brief(given.keySet()));
    return next;
  }

  private static <T> T take(
      Map<Object, @Nullable Object> given, String term, Class<T> type, T otherwise) {
    Object value = Objects.requireNonNullElse(given.remove(new Symbol(term)), otherwise);
    require(type.isInstance(value), ":" + term + " cannot be " + EdnPrinter.brief(value));
    return type.cast(value);
  }

  private static List<Symbol> names(List<?> items) {
    require(items.stream().allMatch(Symbol.class::isInstance), "an attribute is a keyword");
    return items.stream().map(Symbol.class::cast).toList();
  }

  private static void require(boolean sound, String message) {
    if (!sound) {
      throw new IllegalArgumentException(message);
    }
  }

  public boolean isAggregateOnly() {
    return group > 0;
  }

  boolean shows(Symbol attribute) {
    return attributes.isEmpty() || attributes.contains(attribute);
  }

  /** The query for its entities, if it has a filter. */
  String filter() {
    return filter(where);
  }

  private static String filter(List<?> where) {
    return "{:find [?e] :where " + Edn.print(where) + "}";
  }

  /** A term in which it allows more than another does. */
  public Optional<String> excessOver(Charter other) {
    boolean fewerAttributes =
        attributes.isEmpty()
            ? other.attributes.isEmpty()
            : attributes.stream().allMatch(other::shows);
    return Stream.of(
            Map.entry("more attributes", !fewerAttributes),
            Map.entry("smaller groups", group < other.group),
            Map.entry("more to group by", other.isAggregateOnly() && !other.by.containsAll(by)),
            Map.entry("more fuel", fuel > other.fuel),
            Map.entry("larger results", result > other.result),
            Map.entry("a larger budget", budget > other.budget),
            Map.entry("more runs", runs > other.runs))
        .filter(Map.Entry::getValue)
        .map(Map.Entry::getKey)
        .findFirst();
  }

  /** What {@link #parse} reads. */
  @Override
  public String toString() {
    return "{"
        + (attributes.isEmpty() ? "" : ":attributes " + Edn.print(attributes) + " ")
        + (where.isEmpty() ? "" : ":where " + Edn.print(where) + " ")
        + (group == 0 ? "" : ":group " + group + " :by " + Edn.print(by) + " ")
        + ":fuel "
        + fuel
        + " :result "
        + result
        + " :budget "
        + budget
        + " :runs "
        + runs
        + "}";
  }
}
