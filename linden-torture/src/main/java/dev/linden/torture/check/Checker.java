package dev.linden.torture.check;

import dev.linden.torture.history.History;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Judges a history by every rule. */
public final class Checker {

  private static final List<Rule> RULES =
      List.of(
          new Durability(),
          new Exclusion(),
          new Atomicity(),
          new Visibility(),
          new Deadlines(),
          new Bounds(),
          new Keys(),
          new Limits(),
          new Progress());

  private Checker() {}

  /** Each rule's title, with its violations. */
  public static Map<String, List<Violation>> check(History history) {
    Evidence evidence = new Evidence(history);
    Map<String, List<Violation>> verdicts = new LinkedHashMap<>();
    RULES.forEach(rule -> verdicts.put(rule.title(), rule.check(evidence).toList()));
    return verdicts;
  }
}
