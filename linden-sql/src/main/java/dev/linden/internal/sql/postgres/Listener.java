package dev.linden.internal.sql.postgres;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.PGNotification;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs a hint for other nodes' notifications, on a thread and a connection of its own. */
final class Listener implements AutoCloseable {

  private static final Logger LOG = LoggerFactory.getLogger(Listener.class);

  private static final long FIRST_PAUSE_MS = 50;
  private static final long LONGEST_PAUSE_MS = 5_000;

  /** After this long without a word, the server is asked whether it is still there. */
  private static final int QUIET_MS = 15_000;

  private final Pool pool;
  private final Node node;
  private final CountDownLatch closed = new CountDownLatch(1);
  private volatile @Nullable Connection connection;

  /** Touched only on the thread. */
  private long pause = FIRST_PAUSE_MS;

  Listener(Pool pool, Node node) {
    this.pool = pool;
    this.node = node;
  }

  /** Does nothing behind a pooler, which would pass no notifications on. */
  void start(Runnable hint) {
    if (node.database().isDirect()) {
      Daemons.named("linden-postgres-listen").newThread(() -> keepListening(hint)).start();
    }
  }

  private void keepListening(Runnable hint) {
    try {
      while (listen(hint) && !closed.await(pause, TimeUnit.MILLISECONDS)) {
        pause = Math.min(2 * pause, LONGEST_PAUSE_MS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Listens until the connection ends, and returns whether to try again. */
  private boolean listen(Runnable hint) {
    try (Connection opened = pool.dedicated().orElse(null)) {
      if (opened == null) {
        return false;
      }
      connection = opened;
      opened.setAutoCommit(true);
      opened.setNetworkTimeout(Runnable::run, (int) Database.BRIEF.toMillis());
      Session session = node.database().on(opened);
      session.run("listen");
      pause = FIRST_PAUSE_MS;
      String own = Long.toString(node.id());
      // Once at the start, for whatever was committed while nobody listened.
      for (boolean news = true; closed.getCount() > 0; ) {
        if (news) {
          hint.run();
        }
        PGNotification[] heard = opened.unwrap(PGConnection.class).getNotifications(QUIET_MS);
        news = Arrays.stream(heard).anyMatch(message -> !message.getParameter().equals(own));
        if (heard.length == 0) {
          session.run("listen");
        }
      }
    } catch (SQLException e) {
      LOG.debug("Not listening: {}", node.database().failure(e).getMessage());
    }
    return true;
  }

  @Override
  public void close() {
    closed.countDown();
    Connection open = connection;
    try {
      if (open != null) {
        open.abort(Runnable::run);
      }
    } catch (SQLException e) {
      LOG.debug("Could not stop listening: {}", node.database().failure(e).getMessage());
    }
  }
}
