package dev.linden.facts;

/** A transaction was refused, and wrote nothing. The message names the place and the cause. */
public final class TransactionException extends IllegalArgumentException {

  private final boolean conflict;

  public TransactionException(String message, boolean conflict) {
    super(message);
    this.conflict = conflict;
  }

  /** Whether it is sound, but lost to the facts: a failed {@code :db/cas}, or a value taken. */
  public boolean isConflict() {
    return conflict;
  }
}
