package dev.linden.internal.server.board.figure;

/** An answer that may hold only what was found in time. Any other is whole, however late. */
public interface Partial {

  /** Whether more time might have found more. */
  boolean cut();
}
