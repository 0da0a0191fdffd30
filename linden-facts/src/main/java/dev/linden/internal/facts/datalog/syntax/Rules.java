package dev.linden.internal.facts.datalog.syntax;

import dev.linden.internal.facts.edn.Form;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The input {@code %}: rules by name, and which of them lead back to themselves. */
public final class Rules {

  public static final Rules NONE = new Rules(Map.of());

  private static final Function<String, Rules> PARSED = Words.cached(Rules::parse);

  private final Map<String, List<Rule>> byName;

  /** For each rule, those that it calls, however indirectly. */
  private final Map<String, Set<String>> reach = new HashMap<>();

  private Rules(Map<String, List<Rule>> byName) {
    this.byName = byName;
    byName
        .values()
        .forEach(rules -> rules.forEach(rule -> calls(rule.clauses()).forEach(this::called)));
    byName.keySet().forEach(name -> reach.put(name, reached(name)));
    byName.forEach(
        (name, rules) -> rules.forEach(rule -> refuseNegatedCycle(name, rule.clauses())));
  }

  public static Rules of(@Nullable Object input) {
    return PARSED.apply(Words.text(input));
  }

  private static Rules parse(Form all) {
    if (!all.isSequence()) {
      throw all.error("rules are a vector, as in [[(adult ?p) [?p :age ?a] [(>= ?a 18)]]]");
    }
    ClauseParser parser = new ClauseParser();
    Map<String, List<Rule>> byName = new LinkedHashMap<>();
    for (Form form : all.items()) {
      Form head = form.isSequence() && form.size() > 1 ? form.get(0) : form;
      if (form.size() < 2
          || !head.isSequence()
          || head.size() == 0
          || !Words.isPlain(head.get(0))) {
        throw form.error(
            "a rule is a head and its clauses, as in [(named ?p) [?p :name]], and rules go in one more [ ]");
      }
      Rule rule = new Rule(form, Head.parse(head.from(1)), parser.all(form.from(1)));
      List<Rule> rules = byName.computeIfAbsent(head.get(0).name(), name -> new ArrayList<>());
      rules.add(rule);
      if (arity(rules) != rule.head().terms().size()) {
        throw head.error("an earlier rule of this name has " + arity(rules) + " arguments");
      }
    }
    return new Rules(Closures.linear(byName));
  }

  private static int arity(List<Rule> rules) {
    return rules.get(0).head().terms().size();
  }

  /** The definitions that a call refers to. */
  public List<Rule> called(Clause.RuleCall call) {
    List<Rule> rules = byName.get(call.name());
    if (rules == null) {
      throw call.form()
          .error(
              "there is no rule named %s: give rules as the input %%, or write a predicate as [(%s ...)]"
                  .formatted(call.name(), call.name()));
    } else if (arity(rules) != call.arguments().size()) {
      throw call.form()
          .error(
              "%s takes %s arguments, not %s"
                  .formatted(call.name(), arity(rules), call.arguments().size()));
    }
    return rules;
  }

  public boolean isRecursive(String name) {
    return reaches(name, name);
  }

  /** One name for all the rules that call each other. */
  public String cycle(String name) {
    return byName.keySet().stream()
        .filter(other -> reaches(name, other) && reaches(other, name))
        .findFirst()
        .orElse(name);
  }

  private boolean reaches(String from, String to) {
    return reach.getOrDefault(from, Set.of()).contains(to);
  }

  private Set<String> reached(String start) {
    Set<String> reached = new HashSet<>();
    for (Deque<String> open = new ArrayDeque<>(List.of(start)); !open.isEmpty(); ) {
      for (Rule rule : byName.getOrDefault(open.pop(), List.of())) {
        calls(rule.clauses()).map(Clause.RuleCall::name).filter(reached::add).forEach(open::push);
      }
    }
    return reached;
  }

  private void refuseNegatedCycle(String name, List<Clause> clauses) {
    for (Clause clause : clauses) {
      if (clause instanceof Clause.Or or) {
        or.branches().forEach(branch -> refuseNegatedCycle(name, branch));
      } else if (clause instanceof Clause.Not not
          && calls(not.clauses()).anyMatch(call -> reaches(call.name(), name))) {
        throw not.form()
            .error("the rule " + name + " depends on its own negation, so it has no answer");
      }
    }
  }

  static Stream<Clause.RuleCall> calls(List<Clause> clauses) {
    return clauses.stream().flatMap(Rules::calls);
  }

  private static Stream<Clause.RuleCall> calls(Clause clause) {
    if (clause instanceof Clause.Or or) {
      return or.branches().stream().flatMap(Rules::calls);
    } else if (clause instanceof Clause.Not not) {
      return calls(not.clauses());
    }
    return clause instanceof Clause.RuleCall call ? Stream.of(call) : Stream.empty();
  }
}
