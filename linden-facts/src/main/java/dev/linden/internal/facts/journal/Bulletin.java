package dev.linden.internal.facts.journal;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One file to which every writer in a folder adds the hash code of its stream's name, so that
 * readers need look at no other. It is only a hint: a writer may die before it posts.
 */
final class Bulletin {

  private static final Logger LOG = LoggerFactory.getLogger(Bulletin.class);
  private static final long DISTRUST = TimeUnit.SECONDS.toNanos(10);
  private static final int MOST_READ = 1 << 20;

  private final Path file;
  private long read = -1;
  private long lastFullLook;

  Bulletin(Path file) {
    this.file = file;
  }

  void post(String stream) {
    try (FileOutputStream out = new FileOutputStream(file.toFile(), true)) {
      out.write(ByteBuffer.allocate(Integer.BYTES).putInt(stream.hashCode()).array());
    } catch (IOException e) {
      LOG.warn("readers will be slow to hear of stream {}: {}", stream, e.toString());
    }
  }

  /** See {@link Journal#grown}. */
  Optional<Predicate<String>> read() throws IOException {
    long size = file.toFile().length();
    long from = read;
    read = size - size % Integer.BYTES;
    if (from < 0
        || read < from
        || read - from > MOST_READ
        || System.nanoTime() - lastFullLook > DISTRUST) {
      lastFullLook = System.nanoTime();
      return Optional.of(stream -> true);
    } else if (from == read) {
      return Optional.empty();
    }
    ByteBuffer posts = ByteBuffer.allocate((int) (read - from));
    try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
      in.seek(from);
      in.readFully(posts.array());
    }
    Set<Integer> posted = new HashSet<>();
    while (posts.hasRemaining()) {
      posted.add(posts.getInt());
    }
    return Optional.of(stream -> posted.contains(stream.hashCode()));
  }
}
