package dev.linden.internal.sql.postgres;

import dev.linden.internal.store.Position;
import java.nio.ByteBuffer;

/** Positions as the SQL has them: 20 bytes that sort in the order of taking. */
final class Positions {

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
}
