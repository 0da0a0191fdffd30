package dev.linden.internal.sql.postgres;

import dev.linden.internal.store.Enlistment;
import dev.linden.internal.store.LogEntry;
import dev.linden.internal.store.Outcome;
import dev.linden.internal.store.Unit;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import org.postgresql.PGConnection;

/** Writes through the caller's connections. Thread-safe. */
final class Enlistments {

  private static final String ALREADY_FAILED = "25P02";

  private final Node node;
  private final Runnable prune;

  /** The driver's connections that are known to reach this space, so that joining is free. */
  private final Set<PGConnection> known =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  private volatile String identity;

  Enlistments(Node node, Runnable prune) {
    this.prune = prune;
    this.node = node;
    identity = node.database().call(Database.BRIEF, Enlistments::identity);
  }

  private static String identity(Session session) throws SQLException {
    return session.one("identity", row -> row.getString(1));
  }

  Enlistment join(Connection connection) {
    Session session = node.database().on(connection);
    try {
      if (connection.getAutoCommit()) {
        throw new IllegalArgumentException(
            "the connection is in auto-commit, so it has no transaction to join:"
                + " call setAutoCommit(false) first");
      } else if (!reachesThisSpace(session)) {
        throw new IllegalArgumentException(
            "the connection is to another database than the space's: open the space on that one");
      }
    } catch (SQLException e) {
      throw node.database().failure(e);
    }
    return new Joined(session);
  }

  private boolean reachesThisSpace(Session session) throws SQLException {
    if (!session.connection().isWrapperFor(PGConnection.class)) {
      return false;
    }
    PGConnection driver = session.connection().unwrap(PGConnection.class);
    if (!known.contains(driver) && Migrations.isInstalled(session)) {
      String theirs = identity(session);
      if (!theirs.equals(identity)) {
        // Restoring a dump changes it.
        identity = node.database().call(Database.BRIEF, Enlistments::identity);
      }
      if (theirs.equals(identity)) {
        known.add(driver);
      }
    }
    return known.contains(driver);
  }

  private final class Joined implements Enlistment {
    private final Session session;

    Joined(Session session) {
      this.session = session;
    }

    @Override
    public Outcome append(Unit unit) {
      Batch batch = new Batch(List.of(unit));
      LastSeen seen = node.seen();
      int knownSlot = seen.slot();
      long askedAt = LastSeen.ticks();
      try {
        return session.one(
            "enlist",
            row -> {
              Outcome outcome = Batch.OUTCOMES.get(row.getInt(1));
              node.chores().wroteFeed(row.getLong(2), batch.feedRows());
              seen.sawTime(row.getLong(4), askedAt);
              if (row.getInt(3) > knownSlot) {
                seen.sawSlot(row.getInt(3), askedAt);
              } else if (outcome == Outcome.STALE_SLOT) {
                seen.refresh(node.database()); // The caller's snapshot may predate the seal.
              }
              return outcome;
            },
            batch.argumentsWithWindows(seen.standInTime(), knownSlot));
      } catch (SQLException e) {
        throw node.database().failure(e);
      }
    }

    @Override
    public Map<String, LogEntry> latest(List<String> names) {
      try {
        return PostgresStore.latest(session, names);
      } catch (SQLException e) {
        throw node.database().failure(e);
      }
    }

    @Override
    public void prune() {
      prune.run();
    }

    @Override
    public void doom() {
      try {
        session.run("doom");
      } catch (SQLException e) {
        if (!Failures.has(e, ALREADY_FAILED)) {
          abort(e);
        }
      }
    }

    /** Under the driver's autosave a failed statement would not stop the commit. This does. */
    private void abort(SQLException cause) {
      try {
        session.connection().abort(Runnable::run);
      } catch (SQLException e) {
        cause.addSuppressed(e);
      }
      throw node.database().failure(cause);
    }
  }
}
