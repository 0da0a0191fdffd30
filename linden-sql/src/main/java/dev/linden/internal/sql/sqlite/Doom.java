package dev.linden.internal.sql.sqlite;

import dev.linden.StoreException;
import java.sql.SQLException;
import java.sql.Statement;
import org.sqlite.SQLiteCommitListener;
import org.sqlite.SQLiteConnection;

/**
 * Keeps a transaction from committing. A deferred foreign key cannot, since foreign keys are off by
 * default and cannot be switched on inside a transaction. But SQLite refuses a commit while a
 * statement that may write is under way, so one is left under way until the rollback.
 */
final class Doom implements SQLiteCommitListener {

  /** SQLite counts this as writing, though it changes nothing and needs no lock. */
  private static final String ENDLESS_WRITE = "PRAGMA temp.journal_mode";

  private final SQLiteConnection connection;
  private final Statement statement;

  private Doom(SQLiteConnection connection) throws SQLException {
    this.connection = connection;
    this.statement = connection.createStatement();
  }

  static void castOn(SQLiteConnection connection) throws SQLException {
    Doom doom = new Doom(connection);
    doom.statement.execute(ENDLESS_WRITE);
    connection.addCommitListener(doom);
  }

  @Override
  public void onCommit() {
    // Never reached while the statement is under way.
  }

  @Override
  public void onRollback() {
    connection.removeCommitListener(this);
    try {
      statement.close();
    } catch (SQLException e) {
      throw StoreException.lasting("this connection can commit no more; close it", e);
    }
  }
}
