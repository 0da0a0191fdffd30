package dev.linden.internal.sql.sqlite;

import dev.linden.internal.store.Lane;
import java.sql.SQLException;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteException;

/** One wait for locks, with a deadline. SQLite has no queue for its own, so that is polled. */
final class Patience {

  static final long POLL_NANOS = 1_000_000;

  /** Work that can be run again after SQLite was busy. */
  interface Attempt<T> {
    T run() throws SQLException;
  }

  private final long start = System.nanoTime();
  private final long nanos;

  private Patience(long nanos) {
    this.nanos = nanos;
  }

  static Patience of(Lane lane) {
    return new Patience(TimeUnit.MILLISECONDS.toNanos(lane == Lane.SIDE ? 50 : 400));
  }

  static Patience endless() {
    return new Patience(Long.MAX_VALUE);
  }

  /** Tries until SQLite is not busy, however long that takes. */
  static <T> T insist(Attempt<T> attempt) throws SQLException {
    return endless().poll(attempt).orElseThrow();
  }

  /** Tries until SQLite is not busy, or returns nothing at the deadline. */
  <T> Optional<T> poll(Attempt<T> attempt) throws SQLException {
    while (true) {
      try {
        return Optional.of(attempt.run());
      } catch (SQLiteException e) {
        if (!isWorthAWait(e)) {
          throw e;
        }
      }
      if (left() <= 0) {
        return Optional.empty();
      }
      LockSupport.parkNanos(POLL_NANOS);
      if (Thread.currentThread().isInterrupted()) {
        throw interrupted();
      }
    }
  }

  /** Whether the lock was had in time. An interrupted thread still gets one that is free. */
  boolean acquire(Lock lock) throws SQLException {
    try {
      return lock.tryLock(left(), TimeUnit.NANOSECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      if (lock.tryLock()) {
        return true;
      }
      throw interrupted();
    }
  }

  private long left() {
    return nanos - (System.nanoTime() - start);
  }

  /** No wait mends a transaction whose snapshot is out of date. */
  private static boolean isWorthAWait(SQLiteException e) {
    return e.getErrorCode() == SQLiteErrorCode.SQLITE_BUSY.code
        && e.getResultCode() != SQLiteErrorCode.SQLITE_BUSY_SNAPSHOT;
  }

  private static SQLException interrupted() {
    return new SQLiteException(
        "interrupted while waiting for a lock", SQLiteErrorCode.SQLITE_INTERRUPT);
  }
}
