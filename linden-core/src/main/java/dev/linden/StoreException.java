package dev.linden;

import org.jspecify.annotations.Nullable;

/** The store is missing, unreachable or refusing. The message is one line, without a password. */
public final class StoreException extends RuntimeException {

  private final boolean passing;

  private StoreException(String message, @Nullable Throwable cause, boolean passing) {
    super(message, cause);
    this.passing = passing;
  }

  /** A fault that may go away by itself: a restart, a lost connection, a read-only spell. */
  public static StoreException passing(String message, @Nullable Throwable cause) {
    return new StoreException(message, cause, true);
  }

  /** A fault that trying again will not mend. */
  public static StoreException lasting(String message, @Nullable Throwable cause) {
    return new StoreException(message, cause, false);
  }

  /** Whether trying again later may succeed. */
  public boolean isPassing() {
    return passing;
  }
}
