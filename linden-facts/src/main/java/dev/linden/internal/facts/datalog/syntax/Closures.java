package dev.linden.internal.facts.datalog.syntax;

import dev.linden.internal.facts.edn.Form;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Rewrites {@code [(p ?a ?b) (p ?a ?m) (p ?m ?b)]} to take one step and then recur. The answers are
 * the same, but each is found once, not once for each node on its path.
 */
final class Closures {

  private Closures() {}

  static Map<String, List<Rule>> linear(Map<String, List<Rule>> byName) {
    Map<String, List<Rule>> linear = new LinkedHashMap<>(byName);
    byName.forEach(
        (name, rules) -> {
          List<Rule> steps = rules.stream().filter(rule -> !isTransitive(name, rule)).toList();
          if (steps.size() == rules.size() - 1 && !steps.isEmpty()) {
            Rule twice =
                rules.stream().filter(rule -> isTransitive(name, rule)).findFirst().orElseThrow();
            Clause.RuleCall first = (Clause.RuleCall) twice.clauses().get(0);
            // With a space in it, this is a name that no user's rule has.
            String step = "one step of " + name;
            Clause once = new Clause.RuleCall(first.form(), null, step, first.arguments());
            List<Rule> rewritten = new ArrayList<>(steps);
            rewritten.add(
                new Rule(twice.form(), twice.head(), List.of(once, twice.clauses().get(1))));
            linear.put(name, rewritten);
            linear.put(step, steps);
          }
        });
    return linear;
  }

  private static boolean isTransitive(String name, Rule rule) {
    List<String> head = names(rule.head().terms());
    List<List<String>> calls = new ArrayList<>();
    for (Clause clause : rule.clauses()) {
      if (clause instanceof Clause.RuleCall call
          && call.name().equals(name)
          && call.source() == null) {
        calls.add(names(call.arguments()));
      }
    }
    if (rule.clauses().size() != 2 || calls.size() != 2) {
      return false;
    }
    Set<String> middle = new HashSet<>();
    Set<Integer> places = new HashSet<>();
    for (List<String> call : calls) {
      if (call.size() != head.size()) {
        return false;
      }
      int[] changed =
          IntStream.range(0, head.size()).filter(i -> !call.get(i).equals(head.get(i))).toArray();
      if (changed.length != 1) {
        return false;
      }
      places.add(changed[0]);
      middle.add(call.get(changed[0]));
    }
    return places.size() == 2
        && middle.size() == 1
        && Stream.concat(head.stream(), middle.stream())
                .filter(word -> word.startsWith("?"))
                .distinct()
                .count()
            == head.size() + 1;
  }

  private static List<String> names(List<Form> forms) {
    return forms.stream().map(Form::name).toList();
  }
}
