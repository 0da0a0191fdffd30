package dev.linden.facts.datalog;

import dev.linden.facts.Edn;
import dev.linden.internal.facts.edn.Name;
import dev.linden.internal.facts.edn.Parens;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Answers a {@link RandomQuery} by the definitions: clauses as written, and no index. */
final class NaiveEvaluator {

  /** A query that multiplies too many rows to be answered in this way. */
  static final class TooLarge extends RuntimeException {}

  private int budget = 4_000;
  private final World world;
  private final Map<Object, Set<List<Object>>> derived = new HashMap<>();

  private NaiveEvaluator(World world, String rules) {
    this.world = world;
    int forTheQuery = budget;
    budget = Integer.MAX_VALUE;
    for (boolean grew = true; grew; ) {
      grew = false;
      for (Object written : list(Edn.read(rules))) {
        List<Object> head = list(list(written).get(0));
        for (Map<Object, Object> row : all(from(1, list(written)), Map.of())) {
          grew |=
              derived
                  .computeIfAbsent(head.get(0), name -> new HashSet<>())
                  .add(values(from(1, head), row));
        }
      }
    }
    budget = forTheQuery;
  }

  static List<List<Object>> answer(World world, RandomQuery query) {
    List<Object> find = list(Edn.read(query.find.toString()));
    int last = find.size() - 1;
    List<Object> aggregate = find.get(last) instanceof List<?> call ? list(call) : null;
    List<Object> variables = new ArrayList<>(find);
    variables.set(last, aggregate == null ? find.get(last) : aggregate.get(1));
    query.with.forEach(name -> variables.add(new Name(name)));
    List<List<Object>> rows =
        new NaiveEvaluator(world, query.rules)
            .all(list(Edn.read(query.clauses.toString())), Map.of()).stream()
                .map(row -> values(variables, row))
                .distinct()
                .map(row -> row.subList(0, find.size()))
                .toList();
    if (aggregate == null) {
      return rows;
    }
    Map<List<Object>, List<Object>> groups = new HashMap<>();
    rows.forEach(
        row ->
            groups
                .computeIfAbsent(row.subList(0, last), key -> new ArrayList<>())
                .add(row.get(last)));
    return groups.entrySet().stream()
        .map(
            group ->
                Stream.concat(
                        group.getKey().stream(),
                        Stream.of(aggregate(aggregate.get(0), group.getValue())))
                    .toList())
        .toList();
  }

  private static long aggregate(Object name, List<Object> values) {
    return switch (name.toString()) {
      case "count" -> values.size();
      case "count-distinct" -> Set.copyOf(values).size();
      case "sum" -> values.stream().mapToLong(Long.class::cast).sum();
      default -> values.stream().mapToLong(Long.class::cast).min().orElseThrow();
    };
  }

  private List<Map<Object, Object>> all(List<Object> clauses, Map<Object, Object> start) {
    List<Map<Object, Object>> rows = List.of(start);
    for (Object clause : clauses) {
      rows = rows.stream().flatMap(row -> one(list(clause), row)).distinct().toList();
      budget -= rows.size();
      if (budget < 0) {
        throw new TooLarge();
      }
    }
    return rows;
  }

  private Stream<Map<Object, Object>> one(List<Object> clause, Map<Object, Object> row) {
    if (clause.get(0) instanceof Parens call) {
      return expression(call, from(1, clause), row);
    }
    return switch (clause.get(0).toString()) {
      case "p", "q" -> matches(from(1, clause), derived.getOrDefault(clause.get(0), Set.of()), row);
      case "not" -> Stream.of(row).filter(same -> all(from(1, clause), row).isEmpty());
      case "not-join" ->
          Stream.of(row).filter(same -> all(from(2, clause), only(clause.get(1), row)).isEmpty());
      case "or-join" ->
          matches(
              list(clause.get(1)),
              from(2, clause).stream()
                  .flatMap(branch -> all(from(1, list(branch)), only(clause.get(1), row)).stream())
                  .map(inner -> values(list(clause.get(1)), inner))
                  .collect(Collectors.toSet()),
              row);
      default -> matches(clause, world.facts(), row);
    };
  }

  private static Stream<Map<Object, Object>> expression(
      List<Object> call, List<Object> binding, Map<Object, Object> row) {
    List<Object> given = values(from(1, call), row);
    String name = call.get(0).toString();
    if (name.equals("ground")) {
      return matches(
          list(binding.get(0)).subList(0, 1),
          list(given.get(0)).stream().map(List::of).toList(),
          row);
    } else if (name.equals("!=")) {
      return Stream.of(row).filter(same -> !given.get(0).equals(given.get(1)));
    }
    long a = (Long) given.get(0);
    long b = (Long) given.get(1);
    return binding.isEmpty()
        ? Stream.of(row).filter(same -> name.contains(a < b ? "<" : a > b ? ">" : "="))
        : matches(binding, List.of(List.of(name.equals("+") ? a + b : a / b)), row);
  }

  private static Stream<Map<Object, Object>> matches(
      List<Object> terms, Collection<List<Object>> tuples, Map<Object, Object> row) {
    List<Object> known = values(terms, row);
    List<Map<Object, Object>> rows = new ArrayList<>();
    for (List<Object> tuple : tuples) {
      if (IntStream.range(0, terms.size())
          .allMatch(i -> known.get(i) instanceof Name || known.get(i).equals(tuple.get(i)))) {
        Map<Object, Object> longer = new HashMap<>(row);
        IntStream.range(0, terms.size())
            .filter(i -> terms.get(i).toString().startsWith("?"))
            .forEach(i -> longer.put(terms.get(i), tuple.get(i)));
        rows.add(longer);
      }
    }
    return rows.stream();
  }

  private static Map<Object, Object> only(Object variables, Map<Object, Object> row) {
    Map<Object, Object> kept = new HashMap<>(row);
    kept.keySet().retainAll(list(variables));
    return kept;
  }

  private static List<Object> values(List<Object> terms, Map<Object, Object> row) {
    return terms.stream().map(term -> row.getOrDefault(term, term)).toList();
  }

  private static List<Object> from(int index, List<Object> items) {
    return items.subList(index, items.size());
  }

  private static List<Object> list(Object value) {
    return new ArrayList<>((List<?>) value);
  }
}
