package dev.linden.internal.sql.sqlite;

import dev.linden.internal.sql.SqlFile;
import java.sql.SQLException;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;

/** Connections that read, opened as they are needed. None waits for a writer. Thread-safe. */
final class Readers implements AutoCloseable {

  private static final int MOST = 8;

  private final DatabaseFile file;
  private final SqlFile sql;
  private final Semaphore permits = new Semaphore(MOST, true);
  private final Deque<Statements> idle = new ConcurrentLinkedDeque<>();
  private volatile boolean closed;

  Readers(DatabaseFile file, SqlFile sql) {
    this.file = file;
    this.sql = sql;
  }

  /** Runs the work, again if it meets the brief lock of a process that recovers the log. */
  <T> T read(Statements.Work<T> work) throws SQLException {
    permits.acquireUninterruptibly();
    try {
      Statements statements = borrow();
      try {
        return Patience.insist(() -> work.run(statements));
      } finally {
        idle.push(statements);
      }
    } finally {
      permits.release();
    }
  }

  /** Runs work of several statements in one snapshot. */
  <T> T readAtOneMoment(Statements.Work<T> work) throws SQLException {
    return read(
        statements -> {
          statements.update("begin");
          return statements.commit(work);
        });
  }

  /** Waits for the reads under way. */
  @Override
  public void close() throws SQLException {
    closed = true;
    permits.acquireUninterruptibly(MOST);
    try {
      while (!idle.isEmpty()) {
        idle.pop().close();
      }
    } finally {
      permits.release(MOST);
    }
  }

  void requireOpen() {
    if (closed) {
      throw file.closed();
    }
  }

  private Statements borrow() throws SQLException {
    requireOpen();
    Statements statements = idle.poll();
    return statements != null ? statements : new Statements(file.connect(false), sql);
  }
}
