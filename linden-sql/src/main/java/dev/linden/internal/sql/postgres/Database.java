package dev.linden.internal.sql.postgres;

import dev.linden.StoreException;
import dev.linden.internal.sql.SqlFile;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.postgresql.PGConnection;
import org.postgresql.jdbc.PreferQueryMode;

/**
 * Lends sessions that are in auto-commit and READ COMMITTED, and gives each connection back as it
 * was. Thread-safe.
 */
final class Database implements AutoCloseable {

  /** How long a silent server is waited for, in a call whose work is bounded. */
  static final Duration BRIEF = Duration.ofSeconds(30);

  /** The same, in a call that may have to read a great deal. */
  static final Duration LONG = Duration.ofMinutes(10);

  private static final int OLDEST_VERSION = 14_0000;

  interface Work<T> {
    T run(Session session) throws SQLException;
  }

  private final Pool pool;
  private final SqlFile statements;

  // Set while opening, before any other thread has this object.
  private boolean direct;
  private boolean readCommitted = true;

  Database(Pool pool, String schema) {
    this.pool = pool;
    statements = SqlFile.read(Database.class, "statements.sql", schema);
    call(BRIEF, session -> session.one("describe", row -> describe(session, row)));
  }

  private boolean describe(Session session, ResultSet row) throws SQLException {
    PGConnection driver = session.connection().unwrap(PGConnection.class);
    if (row.getInt(2) < OLDEST_VERSION) {
      throw refusal("the server is version " + row.getInt(2) / 10_000 + ": use 14 or later");
    } else if (!List.of("UTF8", "SQL_ASCII").contains(row.getString(3))) {
      throw refusal(
          "the encoding " + row.getString(3) + " cannot hold all text: use a database in UTF8");
    } else if (driver.getPreferQueryMode() == PreferQueryMode.SIMPLE) {
      throw refusal("preferQueryMode=simple cannot send binary values: leave that setting out");
    }
    // A pooler, such as PgBouncer, makes up the process id that it tells the driver.
    direct = row.getInt(1) == driver.getBackendPID();
    readCommitted = row.getBoolean(4);
    return true;
  }

  /** Whether connections reach the server itself, so that session state lasts. */
  boolean isDirect() {
    return direct;
  }

  /** Whether a lone statement is a transaction in READ COMMITTED. */
  boolean isReadCommitted() {
    return readCommitted;
  }

  /** A session on a connection that is not the pool's, left as it is. */
  Session on(Connection connection) {
    return new Session(connection, statements, direct);
  }

  /** Runs work that is one statement. */
  <T> T call(Duration silence, Work<T> work) {
    return lend(silence, session -> atomically(session, work));
  }

  /** Runs work that is one statement, on a session that {@link #lend} gave. */
  <T> T atomically(Session session, Work<T> work) throws SQLException {
    return readCommitted ? work.run(session) : inTransaction(session, work);
  }

  /** Runs work in one transaction, on a session that {@link #lend} gave. */
  <T> T inTransaction(Session session, Work<T> work) throws SQLException {
    Connection connection = session.connection();
    connection.setAutoCommit(false);
    try (Restorer ignored = () -> leaveTransaction(connection)) {
      session.run("read committed");
      T result = work.run(session);
      connection.commit();
      return result;
    }
  }

  private static void leaveTransaction(Connection connection) throws SQLException {
    connection.rollback();
    connection.setAutoCommit(true);
  }

  <T> T lend(Duration silence, Work<T> work) {
    Connection connection;
    try {
      connection = pool.borrow();
    } catch (SQLException e) {
      throw failure(e);
    }
    try (Restorer giver = quietly(connection::close);
        Restorer restorer = quietly(adjust(connection, silence))) {
      return work.run(on(connection));
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  private Restorer adjust(Connection connection, Duration silence) throws SQLException {
    PGConnection driver = connection.unwrap(PGConnection.class);
    boolean autoCommit = connection.getAutoCommit();
    int timeout = connection.getNetworkTimeout();
    int prepareThreshold = driver.getPrepareThreshold();
    connection.setAutoCommit(true);
    connection.setNetworkTimeout(Runnable::run, timeout == 0 ? (int) silence.toMillis() : timeout);
    // The driver prepares even its own COMMIT, unless the whole connection is told not to.
    driver.setPrepareThreshold(direct ? prepareThreshold : 0);
    return () -> {
      driver.setPrepareThreshold(prepareThreshold);
      connection.setNetworkTimeout(Runnable::run, timeout);
      connection.setAutoCommit(autoCommit);
    };
  }

  /** Only a broken connection fails to be given back, and that must not hide a call's result. */
  private static Restorer quietly(Restorer restorer) {
    return () -> {
      try {
        restorer.close();
      } catch (SQLException broken) {
        // Its pool will drop it.
      }
    };
  }

  StoreException failure(SQLException cause) {
    return Failures.of(pool.place(), cause);
  }

  StoreException refusal(String reason) {
    return StoreException.lasting(pool.place() + ": " + reason, null);
  }

  @Override
  public void close() {
    pool.close();
  }

  private interface Restorer extends AutoCloseable {
    @Override
    void close() throws SQLException;
  }
}
