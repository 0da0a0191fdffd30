package dev.linden.internal.server.access;

import java.util.Locale;

/** What a {@link Grant} allows. */
public enum Verb {
  /** Putting, by itself or in a {@code done}. */
  PUT,
  /** Seeing tuples in any state, with their steps and their counts. */
  READ,
  /** Claiming, consuming and settling. Includes {@link #READ}. */
  TAKE,
  /** Submitting programs, following them, and taking their results. */
  EVAL,
  /** Calling host functions from programs. Its template is on the tag {@code function}. */
  HOST,
  /** Asking about streams, on the terms of a {@linkplain Grants#charter charter}. */
  COMPUTE,
  /** Querying and following streams. It gives no right to the space. */
  QUERY,
  /**
   * Appending to streams. Includes {@link #QUERY}, since a refusal can tell what a stream holds.
   */
  TRANSACT,
  /** Operating. Includes every verb but {@link #IMPERSONATE}. */
  ADMIN,
  /** Acting under names other than the token's. */
  IMPERSONATE;

  boolean includes(Verb other) {
    return this == other
        || (this == TAKE && other == READ)
        || (this == QUERY && other == COMPUTE)
        || (this == TRANSACT && other.isOnStreams())
        || (this == ADMIN && other != IMPERSONATE);
  }

  boolean isOnStreams() {
    return this == COMPUTE || this == QUERY || this == TRANSACT;
  }

  /** The name in lower case, as on the command line. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
