package dev.linden.internal.rinda.drb;

/** The memory that all connections together may hold, in messages not yet answered or sent. */
public final class Budget {

  private long left;

  public Budget(long bytes) {
    this.left = bytes;
  }

  /** Whether there was room. The bytes are counted either way, until they are given back. */
  boolean spend(long bytes) {
    left -= bytes;
    return left >= 0;
  }

  void giveBack(long bytes) {
    left += bytes;
  }
}
