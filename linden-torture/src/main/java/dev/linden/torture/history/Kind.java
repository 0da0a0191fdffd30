package dev.linden.torture.history;

import dev.linden.Template;

/** Each kind of tuple is there to be taken in one way. */
public enum Kind {
  /** By workers. */
  JOB,
  /** By workers; large. */
  BULK,
  /** By claims. */
  TASK,
  /** By consuming takes. */
  MEMO,
  /** By a {@link dev.linden.Transaction}. */
  SHARE,
  /** By claims. Its group is its key. */
  KEYED,
  /** By claims, a few of a group at once. */
  LIMITED,
  /** By claims, each group in order. */
  ORDERED,
  /** By claims, each group at a rate. */
  PACED;

  public Template template() {
    return Template.of("kind", name());
  }
}
