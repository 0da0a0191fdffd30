package dev.linden.internal.sql.postgres;

import java.security.SecureRandom;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The id under which a node appends, and whose feed rows it skips. When a connection breaks, the
 * server may still be committing. So the node takes a new id, and will hear of that commit as of a
 * stranger's. Thread-safe.
 */
final class Writer {

  /** Longer than a write is sent again. */
  private static final long DOUBT_MICROS = 60_000_000;

  /** The ids that were given up, and when, in ticks. */
  private final Map<Long, Long> doubted = new ConcurrentHashMap<>();

  private final SecureRandom random = new SecureRandom();
  private volatile long id = random.nextLong();

  long id() {
    return id;
  }

  /** An append under that id has an unknown outcome. */
  void doubt(long used) {
    doubted.put(used, LastSeen.ticks());
    id = random.nextLong();
  }

  boolean hasDoubts() {
    if (!doubted.isEmpty()) {
      doubted.values().removeIf(since -> LastSeen.ticks() - since > DOUBT_MICROS);
    }
    return !doubted.isEmpty();
  }

  /** Waits a moment for the appends in doubt, and returns whether none is under way. */
  boolean awaitDoubted(Session session) {
    try {
      Column ids = Column.numbers(Element.BIGINT, List.copyOf(doubted.keySet()), Long::longValue);
      return session.one("are idle", row -> row.getBoolean(1), ids);
    } catch (SQLException e) {
      return false;
    }
  }
}
