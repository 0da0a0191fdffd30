package dev.linden.torture.check;

import java.util.List;
import java.util.stream.Collectors;

/**
 * A breach of a rule.
 *
 * @param evidence the operations and notes that show it
 */
public record Violation(String message, List<?> evidence) {

  private static final int MOST_SHOWN = 40;

  static Violation of(String message, Object... evidence) {
    return new Violation(message, List.of(evidence));
  }

  /** Shows all that is known of a tuple. */
  static Violation in(Life life, String message) {
    return new Violation(life + " " + message, life.story());
  }

  @Override
  public String toString() {
    return evidence.stream()
        .limit(MOST_SHOWN)
        .map(line -> "\n      " + line)
        .collect(Collectors.joining("", message, ""));
  }
}
