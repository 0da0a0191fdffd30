package dev.linden.internal.sql;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/**
 * SQL kept in a resource. A line {@code -- name: scan} starts a named statement, and {@code
 * ${space}} stands for the schema or table prefix of the space.
 */
public final class SqlFile {

  private static final String NAME = "-- name: ";

  private final String text;
  private final Map<String, String> statements = new HashMap<>();

  private SqlFile(String text) {
    this.text = text;
    String[] parts = text.split("(?m)^" + NAME, -1);
    for (int i = 1; i < parts.length; i++) {
      int endOfName = parts[i].indexOf('\n');
      statements.put(
          parts[i].substring(0, endOfName).strip(), parts[i].substring(endOfName).strip());
    }
  }

  /** Reads the resource beside {@code owner}. {@code space} must be a safe identifier. */
  public static SqlFile read(Class<?> owner, String resource, String space) {
    try (InputStream in = Objects.requireNonNull(owner.getResourceAsStream(resource), resource)) {
      return new SqlFile(
          new String(in.readAllBytes(), StandardCharsets.UTF_8).replace("${space}", space));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The whole file. */
  public String text() {
    return text;
  }

  /** One named statement. */
  public String get(String name) {
    return Objects.requireNonNull(statements.get(name), name);
  }
}
