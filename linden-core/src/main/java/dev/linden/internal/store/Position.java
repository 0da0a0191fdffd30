package dev.linden.internal.store;

import java.util.UUID;

/** A place in the order of taking: higher priority first, then ids as unsigned numbers. */
public record Position(int priority, UUID id) implements Comparable<Position> {

  /** Before every tuple. */
  public static final Position START = new Position(Integer.MAX_VALUE, new UUID(0, 0));

  /** After every tuple. */
  public static final Position END = new Position(Integer.MIN_VALUE, new UUID(-1, -1));

  @Override
  public int compareTo(Position other) {
    return priority != other.priority
        ? Integer.compare(other.priority, priority)
        : compareIds(id, other.id);
  }

  /** The order of ids in every store, which is not that of {@link UUID#compareTo}. */
  public static int compareIds(UUID a, UUID b) {
    int high = Long.compareUnsigned(a.getMostSignificantBits(), b.getMostSignificantBits());
    return high != 0
        ? high
        : Long.compareUnsigned(a.getLeastSignificantBits(), b.getLeastSignificantBits());
  }

  public boolean isAfter(Position other) {
    return compareTo(other) > 0;
  }

  /** The position just before this one. */
  public Position previous() {
    long low = id.getLeastSignificantBits();
    return new Position(
        priority, new UUID(id.getMostSignificantBits() - (low == 0 ? 1 : 0), low - 1));
  }

  /** The position just after this one. */
  public Position next() {
    long low = id.getLeastSignificantBits();
    return new Position(
        priority, new UUID(id.getMostSignificantBits() + (low == -1 ? 1 : 0), low + 1));
  }

  public static Position min(Position a, Position b) {
    return a.isAfter(b) ? b : a;
  }
}
