package dev.linden.internal.sql.sqlite;

import dev.linden.internal.sql.SqlFile;
import dev.linden.internal.store.Enlistment;
import dev.linden.internal.store.LogEntry;
import dev.linden.internal.store.Outcome;
import dev.linden.internal.store.Unit;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteErrorCode;

/** Writes through a caller's connection, which then holds the file's write lock until it ends. */
final class SqliteEnlistment implements Enlistment {

  private final DatabaseFile file;
  private final Appender appender;
  private final LongSupplier clock;
  private final Connection caller;
  private final Statements statements;

  SqliteEnlistment(
      DatabaseFile file, SqlFile sql, Appender appender, LongSupplier clock, Connection caller)
      throws SQLException {
    this.clock = clock;
    this.file = file;
    this.appender = appender;
    this.caller = caller;
    this.statements = new Statements(caller, sql);
    requireTransaction();
    if (!SqliteProvider.isSqlite(caller) || !file.isAt(SqliteProvider.fileOf(caller))) {
      throw new IllegalArgumentException(
          "the connection is to another database: connect to "
              + file.path()
              + ", which holds the space");
    }
  }

  @Override
  public Outcome append(Unit unit) {
    return file.attempt(
        () -> {
          requireTransaction();
          try {
            refuseIfRolledBack();
            takeWriteLock();
            return write(unit);
          } finally {
            statements.forget();
          }
        });
  }

  @Override
  public Map<String, LogEntry> latest(List<String> names) {
    return file.attempt(
        () -> {
          try {
            // A write follows, which SQLite would refuse if another commit came between.
            refuseIfRolledBack();
            takeWriteLock();
            return Logs.latest(statements, names);
          } finally {
            statements.forget();
          }
        });
  }

  @Override
  public void prune() {
    boolean more = true;
    while (more) {
      more =
          file.attempt(
              () -> {
                try {
                  refuseIfRolledBack();
                  takeWriteLock();
                  return Logs.pruneSome(statements, clock.getAsLong());
                } finally {
                  statements.forget();
                }
              });
    }
  }

  @Override
  public void doom() {
    try {
      beginIfRolledBack(); // Only a rollback lifts the doom, and that needs a transaction.
      Doom.castOn(caller.unwrap(SQLiteConnection.class));
      // A pool rolls back a returned connection only if it saw a statement on it.
      statements.run("busy-timeout");
    } catch (SQLException e) {
      throw file.failure(e);
    }
  }

  private void requireTransaction() throws SQLException {
    if (caller.getAutoCommit()) {
      throw new IllegalArgumentException(
          "the connection is in auto-commit, so it has no transaction to join: call setAutoCommit(false) first");
    }
  }

  /** Writes would otherwise commit one by one, apart from what the caller has written. */
  private void refuseIfRolledBack() throws SQLException {
    if (beginIfRolledBack()) {
      doom();
      throw file.passing(
          "SQLite has rolled the transaction back, as it does on a full disk;"
              + " call rollback() and run it again",
          null);
    }
  }

  /**
   * After some errors SQLite ends the transaction by itself. The driver does not notice, and can
   * from then on neither commit nor roll back.
   */
  private boolean beginIfRolledBack() throws SQLException {
    try {
      statements.run("begin");
      return true;
    } catch (SQLException e) {
      if (e.getErrorCode() != SQLiteErrorCode.SQLITE_ERROR.code) {
        throw e;
      }
      return false;
    }
  }

  private Outcome write(Unit unit) throws SQLException {
    try {
      return appender.append(statements, List.of(unit), Feed.newWriter()).get(0);
    } catch (SQLException | RuntimeException e) {
      doom(); // Part of the unit may be written.
      throw e;
    }
  }

  /**
   * The caller's own timeout is set aside, since it polls too seldom to get in among busy nodes.
   */
  private void takeWriteLock() throws SQLException {
    int timeout = statements.first("busy-timeout", row -> row.getInt(1)).orElseThrow();
    if (timeout > 0) {
      statements.setBusyTimeout(0);
    }
    try {
      Patience.insist(() -> statements.update("take-write-lock"));
    } finally {
      if (timeout > 0) {
        statements.setBusyTimeout(timeout);
      }
    }
  }
}
