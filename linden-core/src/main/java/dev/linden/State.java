package dev.linden;

import java.util.Locale;

/** Where a tuple is in its life: a function of its last step and the store's time. */
public enum State {
  READY,
  /** Waiting out a delay or a back-off. */
  DELAYED,
  CLAIMED,
  /** A dead letter. */
  DEAD,
  /** Completed or consumed. */
  DONE,
  EXPIRED,
  CANCELLED;

  public boolean isFinished() {
    return this == DONE || this == EXPIRED || this == CANCELLED;
  }

  /** The name in lower case, as in JSON. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
