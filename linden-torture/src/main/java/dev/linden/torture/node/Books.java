package dev.linden.torture.node;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.linden.ClaimLostException;
import dev.linden.Put;
import dev.linden.torture.history.Note;
import dev.linden.torture.history.Outcome;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * The application's own table. Each of its transactions writes to the space, and one row.
 * Thread-safe.
 */
public final class Books implements AutoCloseable {

  private static final int CONNECTIONS = 3;

  private final HikariDataSource pool;
  private final Dice dice;

  Books(String url, Dice dice) {
    HikariConfig config = new HikariConfig();
    config.setJdbcUrl(url);
    config.setAutoCommit(false);
    config.setMaximumPoolSize(CONNECTIONS);
    config.setMinimumIdle(0);
    config.setConnectionTimeout(5000);
    config.setValidationTimeout(2500);
    config.setInitializationFailTimeout(-1);
    this.pool = new HikariDataSource(config);
    this.dice = dice;
  }

  public static void create(String url) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      statement.execute("create table books (operation bigint not null)");
    }
  }

  public static void read(String url, Consumer<Note.Row> rows) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement();
        ResultSet row = statement.executeQuery("select operation from books")) {
      while (row.next()) {
        rows.accept(new Note.Row(row.getLong(1)));
      }
    }
  }

  /** Makes an operation in a transaction, and answers it. Returns whether that committed. */
  boolean transact(Recorder.Pending operation, Function<Connection, List<Put>> write) {
    Outcome outcome = Outcome.REFUSED;
    List<Put> puts = List.of();
    try (Connection connection = pool.getConnection()) {
      boolean lost = false;
      try {
        puts = write.apply(connection);
      } catch (ClaimLostException swallowed) {
        lost = true; // As a careless application would. The commit has to fail.
      }
      try (PreparedStatement insert = connection.prepareStatement("insert into books values (?)")) {
        insert.setLong(1, operation.id());
        insert.executeUpdate();
      }
      if (lost) {
        connection.commit();
      } else if (dice.percent(10)) {
        connection.rollback();
      } else {
        outcome = Outcome.UNKNOWN;
        connection.commit();
        outcome = Outcome.OK;
      }
    } catch (SQLException | RuntimeException e) {
      if (outcome != Outcome.OK) {
        operation.failed(outcome, e);
        return false;
      }
    }
    if (outcome == Outcome.OK) {
      operation.offered(puts);
    } else {
      operation.answer(outcome);
    }
    return outcome == Outcome.OK;
  }

  @Override
  public void close() {
    pool.close();
  }
}
