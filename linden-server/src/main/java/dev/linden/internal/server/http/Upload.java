package dev.linden.internal.server.http;

import dev.linden.internal.wire.Spool;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.Arrays;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * The body of a request: in memory while it is small and the server has room, and otherwise in a
 * temporary file. One thread has it at a time.
 */
public final class Upload implements AutoCloseable {
  static final int SMALL = 128 << 10;

  private final Semaphore room;
  private byte[] bytes = new byte[0];
  private long size;
  private @Nullable Spool spool;

  /** {@code room} counts the bytes that all uploads may yet keep in memory. */
  Upload(Semaphore room) {
    this.room = room;
  }

  public long size() {
    return size;
  }

  /** Reads from the start. */
  public InputStream open() {
    return spool == null ? new ByteArrayInputStream(bytes, 0, (int) size) : spool.open();
  }

  void add(byte[] more, int length) {
    if (spool == null && !makeRoom(size + length)) {
      spool = Spool.onDisk();
      spool.add(bytes, (int) size);
      leaveMemory();
    }
    if (spool == null) {
      System.arraycopy(more, 0, bytes, (int) size, length);
    } else {
      spool.add(more, length);
    }
    size += length;
  }

  private boolean makeRoom(long needed) {
    if (needed > bytes.length && needed <= SMALL) {
      int capacity = (int) Math.min(SMALL, Math.max(needed, 2L * bytes.length));
      if (room.tryAcquire(capacity - bytes.length)) {
        bytes = Arrays.copyOf(bytes, capacity);
      }
    }
    return needed <= bytes.length;
  }

  private void leaveMemory() {
    room.release(bytes.length);
    bytes = new byte[0];
  }

  @Override
  public void close() {
    leaveMemory();
    if (spool != null) {
      spool.close();
    }
  }
}
