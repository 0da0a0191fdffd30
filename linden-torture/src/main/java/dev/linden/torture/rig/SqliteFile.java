package dev.linden.torture.rig;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** A SQLite file. */
record SqliteFile(Path path) implements Database {

  @Override
  public String url() {
    return "jdbc:sqlite:" + path + "?busy_timeout=2000";
  }

  @Override
  public void shed() throws SQLException {
    try (Connection connection = DriverManager.getConnection(url());
        Statement statement = connection.createStatement()) {
      statement.execute("pragma wal_checkpoint(truncate)");
    }
  }

  @Override
  public void recover() {}

  @Override
  public void close() {}
}
