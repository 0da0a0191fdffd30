package dev.linden.torture.history;

/** What the caller of an operation was told. */
public enum Outcome {
  OK,
  /** It had no effect: the claim was lost, or the caller's transaction was not committed. */
  REFUSED,
  /** The call threw or never returned, so it may take effect at any time after it was made. */
  UNKNOWN
}
