package dev.linden.internal.sql.sqlite;

import java.sql.SQLException;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/** A connection that writes, and the turns that threads and processes take. Thread-safe. */
final class Writer implements AutoCloseable {

  /** A process that has kept the file's lock this long, with no real break, takes a rest. */
  private static final long TURN_NANOS = 20_000_000;

  /** Long enough for every waiting process to poll once. */
  private static final long REST_NANOS = Patience.POLL_NANOS * 5 / 4;

  private final ReentrantLock lock = new ReentrantLock(true);
  private final DatabaseFile file;
  private final Statements statements;
  private final WriteAheadLog log;

  private boolean closed;
  private long turnBegan = System.nanoTime();
  private long released = turnBegan;

  Writer(DatabaseFile file, Statements statements) throws SQLException {
    this.file = file;
    this.statements = statements;
    this.log = new WriteAheadLog(file, statements);
    Patience.insist(
        () -> {
          // fullfsync matters on macOS alone, where a plain fsync stops short of the disk.
          statements.execute(
              "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA cache_size = -16384");
          log.configure();
          return true;
        });
  }

  /**
   * Commits the work under the file's write lock, or returns nothing if that is not had in time.
   */
  <T> Optional<T> transact(Patience patience, Statements.Work<T> work) throws SQLException {
    if (!patience.acquire(lock)) {
      return Optional.empty();
    }
    try {
      if (closed) {
        throw file.closed();
      }
      letOthersIn();
      if (patience.poll(this::begin).isEmpty()) {
        return Optional.empty();
      }
      T result = statements.commit(work);
      log.keepShort();
      return Optional.of(result);
    } finally {
      released = System.nanoTime();
      lock.unlock();
    }
  }

  /** Commits the work, however long the lock takes. */
  <T> T transact(Statements.Work<T> work) throws SQLException {
    return transact(Patience.endless(), work).orElseThrow();
  }

  @Override
  public void close() throws SQLException {
    lock.lock();
    try {
      closed = true;
      statements.close();
    } finally {
      lock.unlock();
    }
  }

  private int begin() throws SQLException {
    try {
      return statements.update("begin-writing");
    } catch (SQLException e) {
      turnBegan = System.nanoTime();
      throw e;
    }
  }

  private void letOthersIn() {
    long now = System.nanoTime();
    long restLeft = REST_NANOS - (now - released);
    if (restLeft <= 0 || now - turnBegan > TURN_NANOS) {
      // Not parkNanos alone, which returns at once if the lock above left a permit behind.
      while (System.nanoTime() - released < REST_NANOS) {
        LockSupport.parkNanos(REST_NANOS - (System.nanoTime() - released));
      }
      turnBegan = System.nanoTime();
    }
  }
}
