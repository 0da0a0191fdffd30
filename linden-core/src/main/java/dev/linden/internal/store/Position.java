package dev.linden.internal.store;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A place in the order of taking: higher priority first, then ids as unsigned numbers. */
public record Position(int priority, UUID id) implements Comparable<Position> {

  /** Before every tuple. */
  public static final Position START = new Position(Integer.MAX_VALUE, new UUID(0, 0));

  /** After every tuple. */
  public static final Position END = new Position(Integer.MIN_VALUE, new UUID(-1, -1));

  @Override
  public int compareTo(Position other) {
    return compareTo(
        other.priority, other.id.getMostSignificantBits(), other.id.getLeastSignificantBits());
  }

  /** Compares with a position that is given by its priority and the halves of its id. */
  public int compareTo(int otherPriority, long high, long low) {
    return priority != otherPriority
        ? Integer.compare(otherPriority, priority)
        : compareIds(id, high, low);
  }

  /** The order of ids in every store, which is not that of {@link UUID#compareTo}. */
  public static int compareIds(UUID a, UUID b) {
    return compareIds(a, b.getMostSignificantBits(), b.getLeastSignificantBits());
  }

  private static int compareIds(UUID id, long high, long low) {
    int order = Long.compareUnsigned(id.getMostSignificantBits(), high);
    return order != 0 ? order : Long.compareUnsigned(id.getLeastSignificantBits(), low);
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

  // Spelled out, since a record's own is slow until it has been compiled.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Position that && compareTo(that) == 0;
  }

  @Override
  public int hashCode() {
    return 31 * priority + id.hashCode();
  }
}
