package dev.linden.internal.sql.postgres;

import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Commits a {@link Lone} unit, and where it may, notifies the other nodes in the same round trip.
 */
record Shortcut(Node node, Session session) {

  /** A failure after which the unit may have been committed. */
  static final class DoubtException extends SQLException {
    DoubtException(SQLException cause) {
      super(cause.getMessage(), cause.getSQLState(), cause);
    }
  }

  /** Null if the unit has to go the usual way. */
  @Nullable Answer commit(Lone lone, long writer) throws SQLException {
    UUID news = lone.news();
    boolean notifying =
        news != null && node.database().isReadCommitted() && node.chores().takeTurn();
    List<@Nullable Object> arguments = lone.arguments(node.seen().standInTime(), writer);
    if (notifying) {
      arguments.add(Listener.message(node.id(), news));
    }
    String statement = notifying ? "append lone and notify" : "append lone";
    try {
      Answer answer =
          node.database()
              .atomically(
                  session,
                  same ->
                      same.first(
                          statement, row -> Answer.ofLone(row, notifying), arguments.toArray()));
      return answer.outcomes() == null ? null : answer;
    } catch (SQLException e) {
      boolean lost = Failures.isLostConnection(e);
      if (notifying && !lost && session.hasFailed()) {
        session.run("roll back");
        throw e;
      }
      if (notifying && !lost) {
        node.chores().mute(); // It may be only the notification that failed.
      }
      throw notifying || lost ? new DoubtException(e) : e;
    }
  }
}
