package dev.linden;

import java.util.Locale;

/**
 * One answer to {@link Space#why}.
 *
 * @param text a sentence for a person
 */
public record Reason(Cause cause, String text) {

  /** The kinds of answer. */
  public enum Cause {
    FINISHED,
    DEAD,
    CLAIMED,
    DELAY,
    AFTER,
    LIMIT,
    /** It is ready, and live workers match it. */
    BUSY_WORKERS,
    NO_WORKER;

    /** The name in lower case, as in JSON. */
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }
}
