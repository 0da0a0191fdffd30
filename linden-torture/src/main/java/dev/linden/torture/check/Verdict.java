package dev.linden.torture.check;

import java.util.List;
import java.util.Map;

/**
 * What the checker makes of a history.
 *
 * @param violations by the title of each rule, broken or not
 * @param excused how many missing tuples may have ended in a gap of the audit
 */
public record Verdict(Map<String, List<Violation>> violations, int excused) {

  public boolean passed() {
    return violations.values().stream().allMatch(List::isEmpty);
  }
}
