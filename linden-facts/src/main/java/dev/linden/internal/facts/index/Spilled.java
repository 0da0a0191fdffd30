package dev.linden.internal.facts.index;

import dev.linden.Bytes;
import dev.linden.facts.Hash;
import dev.linden.internal.facts.source.Size;
import dev.linden.internal.value.Order;
import dev.linden.internal.value.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A large value, which is content of its own: so it is kept once, segments stay small, and only a
 * query that wants it fetches it.
 *
 * @param start a small value of the same type: how the text or bytes begin, or else an empty one
 */
record Spilled(Hash hash, Object start, Segments segments) {

  /** Values that weigh more than this are spilled. */
  static final int THRESHOLD = 4_096;

  static final int WEIGHT = 400;
  private static final int START = 128;

  static Object start(Object value) {
    if (value instanceof String text) {
      return text.substring(
          0, Character.isHighSurrogate(text.charAt(START - 1)) ? START - 1 : START);
    } else if (value instanceof Bytes bytes) {
      return Bytes.of(Arrays.copyOf(bytes.toArray(), START));
    } else if (value instanceof List) {
      return List.of();
    } else if (value instanceof Set) {
      return Set.of();
    }
    return value instanceof Map ? Map.of() : value;
  }

  /** The bytes on the heap of what a row holds. */
  static long size(Object stored) {
    return stored instanceof Spilled ? WEIGHT : Size.of(stored);
  }

  /** The value that a row stands for. */
  static Object resolve(Object stored) {
    return stored instanceof Spilled spilled ? spilled.segments.value(spilled.hash) : stored;
  }

  /** The order of values, which fetches a spilled one only if its start does not settle it. */
  @SuppressWarnings("ReferenceEquality")
  static int compare(Object a, Object b) {
    if (a == b) {
      return 0;
    } else if (a instanceof Long x && b instanceof Long y) {
      return Long.compare(x, y);
    } else if (a instanceof Spilled x) {
      return x.compareWith(b);
    }
    return b instanceof Spilled y ? -y.compareWith(a) : Order.compare(a, b);
  }

  private int compareWith(Object other) {
    if (other instanceof Spilled that && hash.equals(that.hash)) {
      return 0;
    }
    Object known = other instanceof Spilled that ? that.start : other;
    boolean open = begins(start, known) || (other instanceof Spilled && begins(known, start));
    return open ? Order.compare(resolve(this), resolve(other)) : Order.compare(start, known);
  }

  private static boolean begins(Object start, Object value) {
    if (start instanceof String first && value instanceof String text) {
      return text.startsWith(first);
    } else if (start instanceof Bytes first && value instanceof Bytes bytes) {
      return Arrays.equals(first.toArray(), Arrays.copyOf(bytes.toArray(), first.length()));
    }
    return Type.of(start) == Type.of(value);
  }
}
