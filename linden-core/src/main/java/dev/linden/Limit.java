package dev.linden;

import dev.linden.internal.value.Limits;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A rule for taking a template's matches, which holds across nodes: {@code
 * Limit.of(template).per("customer").running(2)}. A tuple that it holds back is still ready, and
 * can be read.
 *
 * @param per each value of this tag is a group with a limit of its own, and so are the tuples
 *     without it; null for one group
 * @param running the most claims at once, of those made under this limit; null for any number, and
 *     0 for a pause
 * @param rate null for any
 * @param ordered whether a group's tuples are taken one at a time, each only when all before it
 *     have ended. One that is delayed, backing off or dead holds back the rest
 */
public record Limit(
    Template template,
    @Nullable String per,
    @Nullable Integer running,
    @Nullable Rate rate,
    boolean ordered) {

  public Limit {
    Limits.label("per", per);
    if (running != null && running < 0) {
      throw new IllegalArgumentException("running must be 0 or more, not " + running);
    }
    if (ordered && running != null && running > 1) {
      throw new IllegalArgumentException(
          "an ordered group runs one tuple at a time, so running cannot be " + running);
    }
    if (per != null && template.shape() == Template.Shape.POSITIONAL) {
      throw new IllegalArgumentException(
          "per names a tag, and positional tuples have no named tags");
    }
  }

  /** Limits nothing, until told what to. */
  public static Limit of(Template template) {
    return new Limit(template, null, null, null, false);
  }

  public Limit per(String tag) {
    return new Limit(template, tag, running, rate, ordered);
  }

  public Limit running(int running) {
    return new Limit(template, per, running, rate, ordered);
  }

  public Limit rate(int count, Duration period) {
    return new Limit(template, per, running, new Rate(count, period), ordered);
  }

  public Limit inOrder() {
    return new Limit(template, per, running, rate, true);
  }

  public boolean isPause() {
    return running != null && running == 0;
  }
}
