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
          new Refusals(),
          new Resumption(),
          new Stalls(),
          new Progress());

  private Checker() {}

  public static Verdict check(History history) {
    Evidence evidence = new Evidence(history);
    Map<String, List<Violation>> violations = new LinkedHashMap<>();
    RULES.forEach(rule -> violations.put(rule.title(), rule.check(evidence).toList()));
    return new Verdict(violations, evidence.excused().size());
  }
}
