package dev.linden.internal.store;

/** How long an append waits for a rival that has not committed. */
public enum Lane {
  /** Puts, claims and their settlements: waits some hundreds of milliseconds, and is then busy. */
  MAIN,
  /**
   * Lapses, renewals and cancellations, which may meet a {@code done} in someone's open
   * transaction: such a unit is busy at once, the others go on, and no lock is awaited for more
   * than about 50 ms.
   */
  SIDE
}
