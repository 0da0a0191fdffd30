package dev.linden.torture.history;

import java.io.BufferedReader;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.stream.Stream;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.json.JsonMapper;

/**
 * One process's notes, as JSON Lines. Each reaches the kernel in one write, before whatever it
 * announces, and so survives {@code kill -9}. Thread-safe.
 */
public final class Journal implements AutoCloseable {

  private static final String SUFFIX = ".jsonl";
  private static final JsonMapper JSON = new JsonMapper();
  private static final ObjectWriter WRITER = JSON.writerFor(Note.class);

  // Not a channel, which an interrupt would close.
  private final FileOutputStream file;
  private final long origin;

  /** {@code origin} is the {@link System#nanoTime} at which the run began. */
  public Journal(Path folder, int node, long origin) throws IOException {
    this.file = new FileOutputStream(folder.resolve("node-" + node + SUFFIX).toFile(), true);
    this.origin = origin;
  }

  /** Microseconds into the run, on the monotonic clock that a machine's processes share. */
  public long now() {
    return (System.nanoTime() - origin) / 1000;
  }

  public long origin() {
    return origin;
  }

  public void write(Note note) {
    try {
      file.write((WRITER.writeValueAsString(note) + "\n").getBytes(StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Reads every journal in a folder. */
  static void readAll(Path folder, Consumer<Note> notes) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      for (Path path : files.filter(file -> file.toString().endsWith(SUFFIX)).sorted().toList()) {
        read(path, notes);
      }
    }
  }

  private static void read(Path path, Consumer<Note> notes) throws IOException {
    ObjectReader reader = JSON.readerFor(Note.class);
    try (BufferedReader lines = Files.newBufferedReader(path)) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        try {
          notes.accept(reader.readValue(line));
        } catch (StreamReadException e) {
          // A kill can tear the last line, and no other.
          if (lines.readLine() != null) {
            throw new IOException(path + " is damaged at: " + line, e);
          }
        }
      }
    }
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
