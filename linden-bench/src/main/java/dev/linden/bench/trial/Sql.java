package dev.linden.bench.trial;

import dev.linden.internal.sql.SqlFile;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** A connection in auto-commit that runs the named statements of a resource. */
public final class Sql implements AutoCloseable {

  private final SqlFile file;
  private final Connection connection;

  public Sql(String url, Class<?> owner, String resource) {
    file = SqlFile.read(owner, resource, "");
    try {
      connection = DriverManager.getConnection(url);
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  public void run(String name, Object... args) {
    var unused = column(name, args);
  }

  public long number(String name, Object... args) {
    return Long.parseLong(column(name, args).get(0));
  }

  /** The first column of what the statement returns, if anything. */
  public List<String> column(String name, Object... args) {
    try (PreparedStatement statement = connection.prepareStatement(file.get(name))) {
      for (int i = 0; i < args.length; i++) {
        statement.setObject(i + 1, args[i]);
      }
      List<String> column = new ArrayList<>();
      if (statement.execute()) {
        try (ResultSet rows = statement.getResultSet()) {
          while (rows.next()) {
            column.add(rows.getString(1));
          }
        }
      }
      return column;
    } catch (SQLException e) {
      throw new IllegalStateException(name + " failed: " + e.getMessage(), e);
    }
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }
}
