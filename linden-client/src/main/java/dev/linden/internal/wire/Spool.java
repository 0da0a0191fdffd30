package dev.linden.internal.wire;

import dev.linden.StoreException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;

/**
 * Bytes that are added and then read, any number of times, from a temporary file that has no name
 * where the system allows. One thread has it at a time.
 */
public final class Spool implements AutoCloseable {
  private static final int BUFFER = 8 << 10;

  private final FileChannel file;
  private final OutputStream out;

  private Spool(FileChannel file) {
    this.file = file;
    this.out = new BufferedOutputStream(Channels.newOutputStream(file), BUFFER);
  }

  public static Spool onDisk() {
    try {
      return new Spool(
          FileChannel.open(
              Files.createTempFile("linden-", ".spool"),
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE));
    } catch (IOException e) {
      throw failed(e);
    }
  }

  public void add(byte[] bytes) {
    add(bytes, bytes.length);
  }

  public void add(byte[] bytes, int length) {
    try {
      out.write(bytes, 0, length);
    } catch (IOException e) {
      throw failed(e);
    }
  }

  public void addAll(InputStream in) throws IOException {
    in.transferTo(out);
  }

  /** Reads from the start. The stream need not be closed. */
  public InputStream open() {
    try {
      out.flush();
    } catch (IOException e) {
      throw failed(e);
    }
    return new InputStream() {
      private long position;

      @Override
      public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
      }

      @Override
      public int read(byte[] into, int offset, int length) throws IOException {
        int count = file.read(ByteBuffer.wrap(into, offset, length), position);
        position += Math.max(0, count);
        return count;
      }
    };
  }

  @Override
  public void close() {
    try {
      file.close();
    } catch (IOException e) {
      throw failed(e);
    }
  }

  private static StoreException failed(IOException e) {
    return StoreException.passing("cannot use a temporary file: " + e.getMessage(), e);
  }
}
