package dev.linden.internal.server.http;

import dev.linden.internal.wire.Route;
import dev.linden.internal.wire.Wire;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** A listing as the bytes of its JSON, made only as fast as they are read. */
final class ListingStream<T> extends InputStream {
  private static final int PIECE = 64 << 10;

  private final Route.Listing<T> listing;
  private final Iterator<T> items;
  private ByteBuffer piece;
  private boolean begun;
  private boolean ended;

  /** Makes the first piece at once, so that an early failure can still set the status. */
  ListingStream(Route.Listing<T> listing, Iterator<T> items) {
    this.listing = listing;
    this.items = items;
    this.piece = next("{\"" + listing.name() + "\":[");
  }

  /** All of it, if that is one piece. */
  @Nullable ByteBuffer whole() {
    return ended ? piece : null;
  }

  private ByteBuffer next(String start) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(PIECE / 64);
    try (JsonGenerator out = Wire.generator(bytes)) {
      out.writeRaw(start);
      while (bytes.size() + out.streamWriteOutputBuffered() < PIECE && items.hasNext()) {
        listing.item().write(items.next(), begun ? out.writeRaw(',') : out);
        begun = true;
      }
      ended = !items.hasNext();
      out.writeRaw(ended ? "]}\n" : "");
    }
    return ByteBuffer.wrap(bytes.toByteArray());
  }

  @Override
  public int read(byte[] into, int offset, int length) {
    if (!piece.hasRemaining()) {
      if (ended) {
        return -1;
      }
      piece = next("");
    }
    int count = Math.min(length, piece.remaining());
    piece.get(into, offset, count);
    return count;
  }

  @Override
  public int read() {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }
}
