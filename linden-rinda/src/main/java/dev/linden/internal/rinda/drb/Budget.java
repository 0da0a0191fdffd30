package dev.linden.internal.rinda.drb;

/** The memory that all connections together may hold, in messages not yet answered or sent. */
public final class Budget {

  private static final int SMALL = 16 << 10;

  private long left;

  public Budget(long bytes) {
    this.left = bytes;
  }

  void spend(long bytes) {
    left -= bytes;
  }

  /** Small messages go on whatever is left, so that large ones cannot shut them out. */
  void requireRoom(long more, long message) {
    if (more > left && message > SMALL) {
      throw new RubyException(
          RubyException.CONNECTION, "the server holds too many large calls: try again later");
    }
  }

  void giveBack(long bytes) {
    left += bytes;
  }
}
