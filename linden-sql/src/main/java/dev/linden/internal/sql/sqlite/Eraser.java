package dev.linden.internal.sql.sqlite;

import dev.linden.internal.sql.SqlFile;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Blanks tuples, and then rewrites the file and empties its log. Nothing less is sure: even with
 * {@code secure_delete}, SQLite can leave a copy of a row behind when it rebalances pages.
 */
final class Eraser {

  private static final long READERS_PATIENCE = TimeUnit.SECONDS.toNanos(5);

  private final DatabaseFile file;
  private final SqlFile sql;

  Eraser(DatabaseFile file, SqlFile sql) {
    this.file = file;
    this.sql = sql;
  }

  /** Returns how many rows of tuples it blanked. */
  int erase(List<UUID> ids) throws SQLException {
    // A connection of its own, because the store's would build the new file in memory.
    try (Statements statements = new Statements(file.connect(false), sql)) {
      int rows = new Writer(file, statements).transact(locked -> blank(locked, ids));
      Patience.insist(() -> statements.update("rewrite-file"));
      emptyLog(statements);
      return rows;
    }
  }

  private static int blank(Statements statements, List<UUID> ids) throws SQLException {
    int rows = 0;
    for (UUID id : ids) {
      byte[] key = Columns.bytes(id);
      if (statements.first("is-unfinished", row -> true, key).isEmpty()) {
        rows += statements.update("erase-tuple", key);
        statements.update("erase-steps", key);
      }
    }
    return rows;
  }

  private void emptyLog(Statements statements) throws SQLException {
    statements.setBusyTimeout(100);
    long start = System.nanoTime();
    while (statements.first("empty-log", busy -> busy.getBoolean(1)).orElseThrow()) {
      if (System.nanoTime() - start > READERS_PATIENCE) {
        throw file.passing(
            "the tuples are blanked, but the old text stays on disk while another program keeps a"
                + " transaction open; end that, and erase them again",
            null);
      }
      LockSupport.parkNanos(10 * Patience.POLL_NANOS);
    }
  }
}
