package dev.linden.internal.sql.sqlite;

import java.io.File;
import java.sql.SQLException;
import org.slf4j.LoggerFactory;

/**
 * Bounds the file's log. SQLite starts the log afresh only at a moment when nobody reads it, and
 * among busy readers that moment never comes by itself. Not thread-safe.
 */
final class WriteAheadLog {

  /** Past this size, writers wait for the readers. */
  static final long LIMIT_BYTES = 32 << 20;

  private final File log;
  private final Statements statements;
  private long nextTryAt = LIMIT_BYTES;

  WriteAheadLog(DatabaseFile file, Statements statements) {
    this.log = new File(file.realPath() + "-wal");
    this.statements = statements;
  }

  void configure() throws SQLException {
    statements.execute(
        "PRAGMA wal_autocheckpoint = 4000; PRAGMA journal_size_limit = " + LIMIT_BYTES);
  }

  /** Called after a commit, which a failure here must not hide. */
  void keepShort() {
    long length = log.length();
    if (length <= LIMIT_BYTES) {
      nextTryAt = LIMIT_BYTES;
    } else if (length > nextTryAt) {
      try {
        try {
          statements.setBusyTimeout(100);
          statements.execute("PRAGMA wal_checkpoint(TRUNCATE)");
        } finally {
          statements.setBusyTimeout(0);
        }
      } catch (SQLException e) {
        LoggerFactory.getLogger(WriteAheadLog.class)
            .warn("Could not shorten {}: {}", log, e.getMessage());
      }
      // A long reader, such as a backup, must not cost a wait at every commit.
      nextTryAt = log.length() + LIMIT_BYTES / 2;
    }
  }
}
