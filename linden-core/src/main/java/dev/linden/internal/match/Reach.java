package dev.linden.internal.match;

import dev.linden.internal.store.Position;

/**
 * How much of the order a cache covers. It holds every ready tuple that it cares about up to its
 * frontier, and a scan from there moves the frontier on.
 */
final class Reach {

  private Position frontier = Position.START;

  // Beyond the frontier during a scan, which may not see what arrives meanwhile.
  private Position admitted = Position.START;

  Position frontier() {
    return frontier;
  }

  boolean isComplete() {
    return frontier.equals(Position.END);
  }

  /** Whether a tuple that arrives there has to be kept. */
  boolean admits(Position position) {
    return !position.isAfter(admitted);
  }

  void beginScan() {
    admitted = Position.END;
  }

  /** The scan saw all up to {@code end}. */
  void endScan(Position end) {
    admitted = Position.min(admitted, end);
    frontier = admitted;
  }

  /** Gives up that position and all after it. */
  void retreatBefore(Position position) {
    admitted = Position.min(admitted, position.previous());
    frontier = Position.min(frontier, admitted);
  }

  void clear() {
    frontier = Position.START;
    admitted = Position.START;
  }
}
