package dev.linden.internal.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linden.facts.QueryLimitException;
import dev.linden.internal.desk.Heading;
import dev.linden.internal.desk.Notation;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.SequenceInputStream;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An answer as text, which is made whole before any of it is passed on: in memory while it is
 * small, and then on disk. As a reply it is one JSON object, with each row on a line of its own.
 * One thread has it at a time.
 */
public final class Sheet implements AutoCloseable {
  private static final int IN_MEMORY = 64 << 10;
  private static final String END = "]}";

  /** Runs a query. */
  public interface Rows {
    Heading giveTo(Consumer<String> rows);
  }

  private final long most;
  private final ByteArrayOutputStream recent = new ByteArrayOutputStream();
  private final Heading heading;
  private @Nullable Spool earlier;
  private long size;
  private byte[] beginning = new byte[0];

  private Sheet(long most, String between, Rows rows) {
    this.most = most;
    try {
      heading = rows.giveTo(row -> add(size == 0 ? row : between + row));
    } catch (RuntimeException | Error e) {
      close();
      throw e;
    }
  }

  /** Just the rows, up to so many bytes. */
  public static Sheet lines(long most, Rows rows) {
    return new Sheet(most, "\n", rows);
  }

  /** A row of EDN is sent as a string. */
  public static Sheet reply(long most, Notation notation, Rows rows) {
    Rows quoted = json -> rows.giveTo(row -> json.accept(Codec.TEXT.format(row)));
    Sheet sheet = new Sheet(most, ",\n", notation == Notation.EDN ? quoted : rows);
    String object = FactTerms.HEADING.format(sheet.heading);
    sheet.beginning = (object.substring(0, object.length() - 1) + ",\"rows\":[\n").getBytes(UTF_8);
    sheet.recent.writeBytes(((sheet.isEmpty() ? "" : "\n") + END + "\n").getBytes(UTF_8));
    return sheet;
  }

  /** Reads a {@link #reply}, without parsing the rows that are JSON. */
  public static Heading read(InputStream reply, Notation notation, Consumer<String> rows)
      throws IOException {
    BufferedReader lines = new BufferedReader(new InputStreamReader(reply, UTF_8));
    Heading heading = FactTerms.HEADING.parse(lines.readLine() + END);
    for (String line = lines.readLine(); !END.equals(line); line = lines.readLine()) {
      if (line == null) {
        throw new IOException("the reply is cut short");
      }
      String row = line.endsWith(",") ? line.substring(0, line.length() - 1) : line;
      rows.accept(notation == Notation.EDN ? Wire.read(Codec.TEXT, row) : row);
    }
    lines.readLine(); // To its end, so that the connection can be used again.
    return heading;
  }

  private void add(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    size += bytes.length;
    if (size > most) {
      throw new QueryLimitException(
          QueryLimitException.Kind.MEMORY,
          "the query was stopped at the limit of %d MiB for an answer: narrow it, aggregate, or add a limit"
              .formatted(most >> 20));
    }
    recent.writeBytes(bytes);
    if (recent.size() > IN_MEMORY) {
      earlier = earlier == null ? Spool.onDisk() : earlier;
      earlier.add(recent.toByteArray());
      recent.reset();
    }
  }

  public Heading heading() {
    return heading;
  }

  public boolean isEmpty() {
    return size == 0;
  }

  public InputStream open() {
    return new SequenceInputStream(
        Collections.enumeration(
            List.of(
                new ByteArrayInputStream(beginning),
                earlier == null ? InputStream.nullInputStream() : earlier.open(),
                new ByteArrayInputStream(recent.toByteArray()))));
  }

  @Override
  public void close() {
    if (earlier != null) {
      earlier.close();
    }
  }
}
