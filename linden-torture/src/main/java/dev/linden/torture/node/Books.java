package dev.linden.torture.node;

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
import org.jspecify.annotations.Nullable;

/**
 * The application's own table. Each of its transactions writes to the space, and one row. For one
 * thread.
 */
public final class Books implements AutoCloseable {

  private final String url;
  private final Dice dice;
  private @Nullable Connection connection;

  Books(String url, Dice dice) {
    this.url = url;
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
    // Until the commit is asked for, a failure is a refusal.
    Outcome ifItFails = Outcome.REFUSED;
    try {
      Connection open = open();
      List<Put> puts = List.of();
      boolean lost = false;
      try {
        puts = write.apply(open);
      } catch (ClaimLostException swallowed) {
        lost = true; // As a careless application would. The commit has to fail.
      }
      try (PreparedStatement insert = open.prepareStatement("insert into books values (?)")) {
        insert.setLong(1, operation.id());
        insert.executeUpdate();
      }
      if (!lost && dice.percent(10)) {
        open.rollback();
        operation.answer(Outcome.REFUSED);
        return false;
      }
      ifItFails = lost ? Outcome.REFUSED : Outcome.UNKNOWN;
      open.commit();
      if (lost) {
        operation.answer(Outcome.REFUSED);
      } else {
        operation.offered(puts);
      }
      return !lost;
    } catch (SQLException | RuntimeException e) {
      close();
      operation.failed(ifItFails, e);
      return false;
    }
  }

  private Connection open() throws SQLException {
    if (connection == null) {
      connection = DriverManager.getConnection(url);
      connection.setAutoCommit(false);
    }
    return connection;
  }

  @Override
  public void close() {
    try (Connection closing = connection) {
      connection = null;
      if (closing != null) {
        closing.rollback();
      }
    } catch (SQLException broken) {
      // Closing has ended its transaction.
    }
  }
}
