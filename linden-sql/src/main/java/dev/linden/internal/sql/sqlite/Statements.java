package dev.linden.internal.sql.sqlite;

import dev.linden.internal.sql.SqlFile;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The named statements on one connection, each prepared when first used. Not thread-safe. */
final class Statements implements AutoCloseable {

  /** Work on a connection. */
  interface Work<T> {
    T run(Statements statements) throws SQLException;
  }

  /** Reads the row that a result is at. */
  interface Reader<T> {
    T read(ResultSet row) throws SQLException;
  }

  /** How many rows one insert takes. More gain nothing. */
  private static final int BLOCK = 32;

  private static final String VALUES = "VALUES";

  private final Connection connection;
  private final SqlFile sql;
  private final Map<String, PreparedStatement> prepared = new HashMap<>();

  Statements(Connection connection, SqlFile sql) {
    this.connection = connection;
    this.sql = sql;
  }

  /** Returns how many rows it changed. */
  int update(String name, @Nullable Object... arguments) throws SQLException {
    return bound(name, arguments).executeUpdate();
  }

  /** The result holds a snapshot until it is closed. */
  ResultSet query(String name, @Nullable Object... arguments) throws SQLException {
    return bound(name, arguments).executeQuery();
  }

  <T> Optional<T> first(String name, Reader<T> reader, @Nullable Object... arguments)
      throws SQLException {
    try (ResultSet rows = query(name, arguments)) {
      return rows.next() ? Optional.of(reader.read(rows)) : Optional.empty();
    }
  }

  <T> List<T> list(String name, Reader<T> reader, @Nullable Object... arguments)
      throws SQLException {
    try (ResultSet rows = query(name, arguments)) {
      List<T> list = new ArrayList<>();
      while (rows.next()) {
        list.add(reader.read(rows));
      }
      return list;
    }
  }

  /**
   * Runs an insert that ends in one row of values for many rows, a block at a time.
   *
   * @return false as soon as a row is ignored, when others may have gone in
   */
  <T> boolean insert(String name, List<T> rows, Function<T, @Nullable Object[]> columns)
      throws SQLException {
    for (int from = 0; from < rows.size(); ) {
      int count = rows.size() - from >= BLOCK ? BLOCK : 1;
      PreparedStatement statement = prepare(name, count);
      int index = 1;
      for (T row : rows.subList(from, from + count)) {
        index = bind(statement, index, columns.apply(row));
      }
      if (statement.executeUpdate() < count) {
        return false;
      }
      from += count;
    }
    return true;
  }

  /** Runs a named series of statements. */
  void run(String name) throws SQLException {
    execute(sql.get(name));
  }

  /** Runs a series of statements, and drops what they return. */
  void execute(String script) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.executeUpdate(script);
    }
  }

  /** How long SQLite itself waits for a lock. */
  void setBusyTimeout(int millis) throws SQLException {
    execute("PRAGMA busy_timeout = " + millis);
  }

  /** Runs work in the transaction just begun, and commits it; or else rolls it back. */
  <T> T commit(Work<T> work) throws SQLException {
    try {
      T result = work.run(this);
      update("commit");
      return result;
    } catch (SQLException | RuntimeException | Error e) {
      try {
        forget();
        execute("ROLLBACK");
      } catch (SQLException alreadyRolledBack) {
        e.addSuppressed(alreadyRolledBack);
      }
      throw e;
    }
  }

  /** Lets go of what is prepared, and leaves the connection open. */
  void forget() throws SQLException {
    for (PreparedStatement statement : prepared.values()) {
      statement.close();
    }
    prepared.clear();
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }

  private PreparedStatement bound(String name, @Nullable Object[] arguments) throws SQLException {
    PreparedStatement statement = prepare(name, 1);
    bind(statement, 1, arguments);
    return statement;
  }

  private static int bind(PreparedStatement statement, int first, @Nullable Object[] values)
      throws SQLException {
    for (int i = 0; i < values.length; i++) {
      statement.setObject(first + i, values[i]);
    }
    return first + values.length;
  }

  private PreparedStatement prepare(String name, int rows) throws SQLException {
    String key = rows == 1 ? name : name.concat(" in blocks");
    PreparedStatement statement = prepared.get(key);
    // The driver closes a statement that fails.
    if (statement == null || statement.isClosed()) {
      statement =
          connection.prepareStatement(rows == 1 ? sql.get(name) : forRows(sql.get(name), rows));
      prepared.put(key, statement);
    }
    return statement;
  }

  private static String forRows(String insert, int rows) {
    String row = insert.substring(insert.lastIndexOf(VALUES) + VALUES.length());
    return insert + ("," + row).repeat(rows - 1);
  }
}
