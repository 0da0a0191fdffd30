package dev.linden.torture.history;

/** What an operation does. */
public enum Verb {
  PUT,
  READ,
  TAKE,
  CONSUME,
  DONE,
  FAIL,
  RELEASE,
  EXTEND,
  /** Releases a transaction's claims, and does not say whether they were still live. */
  ABORT
}
