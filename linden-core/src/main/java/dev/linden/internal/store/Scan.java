package dev.linden.internal.store;

/**
 * Asks for the tuples after a position whose signatures cover a mask.
 *
 * @param dueBy for {@link Scope#DUE} and {@link Scope#DEAD}
 * @param withData false leaves {@link TupleRow#data} null
 */
public record Scan(
    Scope scope, Signature mask, Position after, long dueBy, int limit, boolean withData) {

  public Scan from(Position other) {
    return new Scan(scope, mask, other, dueBy, limit, withData);
  }

  /** Which tuples. Only the cost of {@link #ALL} grows with the finished work. */
  public enum Scope {
    /** Unfinished, not dead, and with a last step whose {@code due} is at most {@code dueBy}. */
    DUE,
    /**
     * Dead letters, and those that may have become one unrecorded: their lease or else their time
     * to live ends by {@code dueBy}.
     */
    DEAD,
    /** Those without an ending, dead letters included. */
    UNFINISHED,
    /** Finished ones too. */
    ALL
  }
}
