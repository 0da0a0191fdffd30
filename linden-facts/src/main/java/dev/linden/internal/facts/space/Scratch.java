package dev.linden.internal.facts.space;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.linden.StoreException;
import dev.linden.facts.ContentStore;
import dev.linden.facts.Hash;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Content for the length of one query, in a temporary file that only its owner can read. */
final class Scratch implements ContentStore, AutoCloseable {

  private record Extent(long start, int length) {}

  private final Map<Hash, Extent> extents = new HashMap<>();
  private @Nullable SeekableByteChannel file;

  @Override
  public synchronized Optional<byte[]> read(Hash hash) {
    Extent extent = extents.get(hash);
    if (extent == null) {
      return Optional.empty();
    }
    try {
      return Optional.of(
          Channels.newInputStream(file().position(extent.start)).readNBytes(extent.length));
    } catch (IOException e) {
      throw failure(e);
    }
  }

  @Override
  public synchronized void write(Map<Hash, byte[]> contents) {
    try {
      for (Map.Entry<Hash, byte[]> content : contents.entrySet()) {
        long start = file().size();
        Channels.newOutputStream(file().position(start)).write(content.getValue());
        extents.put(content.getKey(), new Extent(start, content.getValue().length));
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private SeekableByteChannel file() throws IOException {
    if (file == null) {
      file =
          Files.newByteChannel(
              Files.createTempFile("linden-query", null), READ, WRITE, DELETE_ON_CLOSE);
    }
    return file;
  }

  @Override
  public synchronized void close() {
    try {
      if (file != null) {
        file.close();
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private StoreException failure(IOException cause) {
    return StoreException.lasting(
        "cannot use " + this + ": " + cause + ". Narrow the query, or make room there", cause);
  }

  @Override
  public String toString() {
    return "a temporary file in " + System.getProperty("java.io.tmpdir");
  }
}
