package dev.linden.internal.sql.postgres;

import dev.linden.internal.store.Position;
import dev.linden.internal.store.TupleRow;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Positions as the SQL has them: 20 bytes that sort in the order of taking. */
final class Positions {

  /** Ids whose leading 48 bits, their time in milliseconds, differ by more are not neighbours. */
  private static final long NEAR_MILLIS = 10_000;

  record Run(Position first, Position last) {}

  private Positions() {}

  static byte[] encode(Position position) {
    return ByteBuffer.allocate(20)
        .putInt(position.priority() ^ Integer.MAX_VALUE)
        .putLong(position.id().getMostSignificantBits())
        .putLong(position.id().getLeastSignificantBits())
        .array();
  }

  /** The next position after one that is not {@link Position#END}. */
  static byte[] encodeNext(Position position) {
    byte[] bytes = encode(position);
    int last = bytes.length - 1;
    while (++bytes[last] == 0) {
      last--;
    }
    return bytes;
  }

  /** Runs that cover the tuples, which are in the order of their ids, and little else. */
  static List<Run> runs(List<TupleRow> tuples) {
    List<TupleRow> ordered = new ArrayList<>(tuples);
    ordered.sort(Comparator.comparingInt(TupleRow::priority));
    List<Run> runs = new ArrayList<>();
    int first = 0;
    for (int next = 1; next <= ordered.size(); next++) {
      if (next == ordered.size() || !areNeighbours(ordered.get(next - 1), ordered.get(next))) {
        runs.add(new Run(ordered.get(first).position(), ordered.get(next - 1).position()));
        first = next;
      }
    }
    return runs;
  }

  private static boolean areNeighbours(TupleRow a, TupleRow b) {
    return a.priority() == b.priority() && millis(b) - millis(a) <= NEAR_MILLIS;
  }

  private static long millis(TupleRow tuple) {
    return tuple.id().getMostSignificantBits() >>> 16;
  }
}
