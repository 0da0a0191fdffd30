package dev.linden.internal.sql.postgres;

import dev.linden.StoreException;
import java.sql.SQLException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.LoggerFactory;

/** What follows a commit, off the committer's thread. Nothing depends on it. Thread-safe. */
final class Chores implements AutoCloseable {

  /** Notifications keep this far apart, but for a short burst. */
  private static final long SPACING_NANOS = 2_000_000;

  private static final int BURST = 32;
  private static final long MUTE_NANOS = TimeUnit.SECONDS.toNanos(10);

  /** A scan reads the feed since the last checkpoint, so one is made at every so many rows. */
  private static final int CHECKPOINT_ROWS = 1024;

  private final Database database;
  private final String sender;
  private final ExecutorService thread =
      new ThreadPoolExecutor(
          1,
          1,
          0,
          TimeUnit.SECONDS,
          new LinkedBlockingQueue<>(),
          Daemons.named("linden-postgres-chores"),
          new ThreadPoolExecutor.DiscardPolicy());
  private final AtomicBoolean announcing = new AtomicBoolean();
  private final AtomicBoolean checkpointing = new AtomicBoolean();

  private volatile long mutedAt = System.nanoTime() - MUTE_NANOS;
  private long nextTurn = System.nanoTime() - BURST * SPACING_NANOS;

  Chores(Database database, long node) {
    this.database = database;
    sender = Listener.message(node, null);
  }

  /** Tells the other nodes that something was committed. Calls close together share a message. */
  void announce() {
    if (!isMute() && !announcing.getAndSet(true)) {
      thread.execute(
          () -> {
            LockSupport.parkNanos(bookTurn());
            announcing.set(false);
            if (!attempt("notify", sender)) {
              mute();
            }
          });
    }
  }

  /** Whether the caller may send a notification itself, now. */
  synchronized boolean takeTurn() {
    return database.isDirect()
        && !isMute()
        && !announcing.get()
        && nextTurn <= System.nanoTime()
        && bookTurn() <= 0;
  }

  /** A notification has failed, and so would the next. Meanwhile the other nodes poll. */
  void mute() {
    mutedAt = System.nanoTime();
  }

  private boolean isMute() {
    return System.nanoTime() - mutedAt < MUTE_NANOS;
  }

  /** Returns how long it is until that turn. */
  private synchronized long bookTurn() {
    long now = System.nanoTime();
    long wait = nextTurn - now;
    nextTurn = Math.max(nextTurn, now - BURST * SPACING_NANOS) + SPACING_NANOS;
    return wait;
  }

  /** Takes note of feed rows, the last of which has the given number, or 0 if there were none. */
  void wroteFeed(long number, int rows) {
    if (number > 0 && number % CHECKPOINT_ROWS < rows && !checkpointing.getAndSet(true)) {
      thread.execute(
          () -> {
            checkpointing.set(false);
            attempt("tidy", false);
          });
    }
  }

  /** Returns false if the server refused it. */
  private boolean attempt(String statement, Object argument) {
    try {
      return database.call(
          Database.BRIEF, session -> session.one(statement, row -> true, argument));
    } catch (StoreException e) {
      LoggerFactory.getLogger(Chores.class).debug("Skipped a {}: {}", statement, e.getMessage());
      return !(e.getCause() instanceof SQLException cause) || Failures.isLostConnection(cause);
    }
  }

  /** Gives what is waiting a moment to finish. */
  @Override
  public void close() {
    thread.shutdown();
    try {
      thread.awaitTermination(1, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    thread.shutdownNow();
  }
}
