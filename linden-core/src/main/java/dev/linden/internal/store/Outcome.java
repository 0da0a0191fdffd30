package dev.linden.internal.store;

/** What became of one unit. */
public enum Outcome {
  /** Committed. */
  WON,
  /** One of its keys is taken. */
  CONFLICT,
  /** It puts into a slot that is not current, or steps in one that was recycled. */
  STALE_SLOT,
  /** The store's time was not within its window. */
  OUTSIDE_WINDOW,
  /** A lock was not had in time. Nothing was written; it may be sent again. */
  BUSY,
  /** The connection broke, and it may have committed. Sent again, it conflicts if it did. */
  UNKNOWN;

  /**
   * Whether the store has judged the unit, and said no. No earlier try of it can commit after that.
   */
  public boolean isRefusal() {
    return this == CONFLICT || this == STALE_SLOT || this == OUTSIDE_WINDOW;
  }
}
