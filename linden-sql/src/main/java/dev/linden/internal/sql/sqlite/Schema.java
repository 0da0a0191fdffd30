package dev.linden.internal.sql.sqlite;

import dev.linden.internal.sql.SqlFile;
import dev.linden.internal.store.StoreSpec;
import java.sql.SQLException;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** The tables of one space in a file, and their migrations. */
public record Schema(DatabaseFile file, String space) {

  /** The scripts of each version, from 1, in the folder of that number. Each records its own. */
  private static final List<List<String>> VERSIONS = List.of(List.of("tables", "views", "put"));

  static final int VERSION = VERSIONS.size();

  /** Every migration. */
  public static String script(StoreSpec spec) {
    StringJoiner script = new StringJoiner("\n");
    for (int version = 1; version <= VERSION; version++) {
      script.add(migration(spec.name(), version));
    }
    return script.toString();
  }

  private static String migration(String space, int version) {
    return VERSIONS.get(version - 1).stream()
        .map(script -> read(space, version + "/" + script + ".sql").text())
        .collect(Collectors.joining("\n"));
  }

  SqlFile read(String resource) {
    return read(space, resource);
  }

  private static SqlFile read(String space, String resource) {
    String prefix = space.equals(StoreSpec.DEFAULT_NAME) ? "linden" : "linden_".concat(space);
    return SqlFile.read(Schema.class, resource, prefix);
  }

  /** Brings the space up to date. Writes nothing, and takes no lock, if it is. */
  void prepare(Statements statements, Writer writer, boolean create, long now) throws SQLException {
    int version = Patience.insist(() -> version(statements));
    if (version == 0 && !create) {
      throw file.lasting(
          "there is no space \"" + space + "\" here; check the name, or put a tuple to create it");
    }
    String mode =
        Patience.insist(() -> statements.first("use-wal", row -> row.getString(1)).orElseThrow());
    if (!mode.equals("wal")) {
      throw file.lasting("SQLite cannot keep a write-ahead log here; use a local disk");
    }
    if (version < VERSION) {
      writer.transact(locked -> migrate(locked, now));
    }
  }

  /** Reads the version again, because another process may have had the lock first. */
  private int migrate(Statements statements, long now) throws SQLException {
    for (int next = version(statements) + 1; next <= VERSION; next++) {
      statements.execute(migration(space, next));
      if (next == 1) {
        statements.update("open-slot", 0, now); // By the store's clock, which may be a test's.
      }
    }
    return VERSION;
  }

  private int version(Statements statements) throws SQLException {
    if (statements.first("has-version", row -> true).isEmpty()) {
      return 0;
    }
    int version = statements.first("version", row -> row.getInt(1)).orElse(0);
    if (version > VERSION) {
      throw file.lasting(
          "space \""
              + space
              + "\" has schema version "
              + version
              + ", and this Linden knows only up to "
              + VERSION
              + "; upgrade Linden");
    }
    return version;
  }
}
