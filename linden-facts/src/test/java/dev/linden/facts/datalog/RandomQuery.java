package dev.linden.facts.datalog;

import dev.linden.facts.Edn;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A random query over a {@link World}, with random recursive rules. Its clauses are in an order in
 * which they can run. A variable's letter is its type: entity, number or string.
 */
final class RandomQuery {

  private static final List<String> ATTRIBUTES =
      List.of("n:id", "n:age", "n:score", "s:name", "e:parent", "e:friend", "e:friend");

  final List<String> find = new ArrayList<>();
  final List<String> with = new ArrayList<>();
  final List<String> clauses;
  final String rules;
  private final Random random;
  private int fresh;

  /**
   * @param calls the most calls in one rule
   */
  RandomQuery(Random random, int calls) {
    this.random = random;
    List<String> bound = new ArrayList<>();
    clauses = conjunction(bound, 1 + random.nextInt(5), 2);
    Collections.shuffle(bound, random);
    find.addAll(bound.subList(0, 1 + random.nextInt(Math.min(3, bound.size()))));
    if (find.size() < bound.size() && random.nextInt(4) == 0) {
      with.add(bound.get(find.size()));
    }
    String last = find.get(find.size() - 1);
    if (random.nextInt(3) == 0) {
      find.set(
          find.size() - 1,
          "("
              + (last.startsWith("?n")
                  ? pick(List.of("sum", "min", "count"))
                  : pick(List.of("count", "count-distinct")))
              + " "
              + last
              + ")");
    }
    rules =
        "[[(p ?a ?b) [?a :parent ?b]] [(q ?a ?b) [?a :friend ?b] [?b :age ?n] [(> ?n 1)]]"
            + Stream.generate(this::rule)
                .filter(rule -> rule.split("\\([pq] ").length - 2 <= calls)
                .limit(random.nextInt(4))
                .collect(Collectors.joining(" "))
            + "]";
  }

  String text(List<String> where) {
    return "[:find %s %s :in $ %% :where %s]"
        .formatted(
            String.join(" ", find),
            with.isEmpty() ? "" : ":with " + with.get(0),
            String.join(" ", where));
  }

  /** A path from ?a to ?b, each of whose links is a fact or a call, and may point either way. */
  private String rule() {
    List<String> nodes =
        pick(
            List.of(
                List.of("?a", "?b"),
                List.of("?a", "?m", "?b"),
                List.of("?a", "?m", "?b"),
                List.of("?a", "?m", "?k", "?b")));
    StringBuilder rule = new StringBuilder("[(" + pick(List.of("p", "p", "q")) + " ?a ?b)");
    for (int i = 1; i < nodes.size(); i++) {
      int turn = random.nextInt(5) == 0 ? 1 : 0;
      rule.append(
          pick(List.of("[%s :friend %s]", "[%s :parent %s]", "(p %s %s)", "(p %s %s)", "(q %s %s)"))
              .formatted(nodes.get(i - 1 + turn), nodes.get(i - turn)));
    }
    return rule.append(pick(List.of("", "", "", "[?b :name]", "(not [?a :age 2])", "[(!= ?a ?b)]")))
        .append(']')
        .toString();
  }

  private List<String> conjunction(List<String> bound, int size, int depth) {
    List<String> made = new ArrayList<>(List.of(pattern(bound)));
    while (made.size() < size) {
      if (random.nextInt(8) == 0 && !ofType('n', bound).isEmpty()) {
        made.addAll(joinOfFunctions(bound));
      } else {
        made.add(clause(bound, depth));
      }
    }
    return made;
  }

  /** A pattern that meets the rest only in what is computed from its value. */
  private List<String> joinOfFunctions(List<String> bound) {
    String known = pick(ofType('n', bound));
    String value = variable('n', bound, 0);
    String key = variable('n', bound, 0);
    return List.of(
        "[(quot %s 2) %s]".formatted(known, key),
        "[%s :id %s]".formatted(variable('e', bound, 0), value),
        "[(+ %s 1) %s]".formatted(value, key));
  }

  private String clause(List<String> bound, int depth) {
    List<String> numbers = ofType('n', bound);
    int kind = random.nextInt(depth > 0 ? 12 : 8);
    if (kind < 2 && !numbers.isEmpty()) {
      String other = random.nextBoolean() ? pick(numbers) : constant('n');
      List<String> sides =
          random.nextBoolean() ? List.of(pick(numbers), other) : List.of(other, pick(numbers));
      return "[(%s %s %s)]"
          .formatted(pick(List.of("<", "<=", ">", ">=", "=", "!=")), sides.get(0), sides.get(1));
    } else if (kind == 2 && !numbers.isEmpty()) {
      return "[(%s %s 2) %s]"
          .formatted(pick(List.of("+", "quot")), pick(numbers), variable('n', bound, 0));
    } else if (kind == 3) {
      return "[(ground [%s %s]) [%s ...]]"
          .formatted(constant('n'), constant('n'), variable('n', bound, 2));
    } else if (kind == 4 || kind == 5) {
      String from = variable('e', bound, 2);
      String to =
          Stream.generate(() -> variable('e', bound, 1))
              .filter(other -> !other.equals(from))
              .findFirst()
              .orElseThrow();
      return "(%s %s %s)".formatted(pick(List.of("p", "q")), from, to);
    } else if (kind < 8) {
      return pattern(bound);
    }
    List<String> shared = Stream.of(pick(ofType('e', bound)), pick(bound)).distinct().toList();
    if (kind < 10) {
      return "(not-join [%s] %s)".formatted(String.join(" ", shared), branch(shared, "", depth));
    }
    String found = kind == 10 ? "" : variable('n', bound, 0);
    return "(or-join [%s %s] (and %s) (and %s))"
        .formatted(
            String.join(" ", shared),
            found,
            branch(shared, found, depth),
            branch(shared, found, depth));
  }

  /** Clauses that use every shared variable, and bind one more if it is named. */
  private String branch(List<String> shared, String found, int depth) {
    List<String> inner = new ArrayList<>(shared);
    List<String> made = new ArrayList<>();
    for (String variable : shared) {
      String attribute =
          pick(ATTRIBUTES.stream().filter(other -> other.charAt(0) == variable.charAt(1)).toList())
              .substring(1);
      made.add("[%s %s %s]".formatted(variable('e', inner, 0), attribute, variable));
    }
    made.addAll(conjunction(inner, 1 + random.nextInt(2), depth - 1));
    if (!found.isEmpty()) {
      made.add("[%s :score %s]".formatted(pick(ofType('e', inner)), found));
    }
    return String.join(" ", made);
  }

  private String pattern(List<String> bound) {
    String attribute = pick(ATTRIBUTES);
    String entity = variable('e', bound, 3);
    int kind = random.nextInt(6);
    String value =
        kind == 0
            ? "_"
            : kind == 1
                ? constant(attribute.charAt(0))
                : Stream.generate(() -> variable(attribute.charAt(0), bound, 1))
                    .filter(other -> !other.equals(entity))
                    .findFirst()
                    .orElseThrow();
    return "[%s %s %s]".formatted(entity, attribute.substring(1), value);
  }

  /** One that is bound, with these odds in four, or else a new one. */
  private String variable(char type, List<String> bound, int odds) {
    List<String> known = ofType(type, bound);
    if (!known.isEmpty() && random.nextInt(4) < odds) {
      return pick(known);
    }
    bound.add("?" + type + fresh++);
    return bound.get(bound.size() - 1);
  }

  private String constant(char type) {
    return Edn.print(
        type == 'e'
            ? World.entity(random.nextInt(World.ENTITIES))
            : type == 's' ? "n1" : random.nextInt(World.NUMBERS));
  }

  private static List<String> ofType(char type, List<String> variables) {
    return variables.stream().filter(variable -> variable.charAt(1) == type).toList();
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
