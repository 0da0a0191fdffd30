package dev.linden.internal.sql.postgres;

import dev.linden.StoreException;
import dev.linden.internal.store.TupleRow;
import dev.linden.internal.store.Unit;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.List;

/** Puts any number of tuples in one transaction, into the slot that is current as it begins. */
final class Loader {

  private final Node node;
  private final Iterator<List<TupleRow>> chunks;
  private boolean committing;
  private long lastFeedNumber;
  private int feedRows;

  Loader(Node node, Iterator<List<TupleRow>> chunks) {
    this.node = node;
    this.chunks = chunks;
  }

  void load() {
    node.database().lend(Database.LONG, this::commit);
    node.chores().announce();
    node.chores().wroteFeed(lastFeedNumber, feedRows);
  }

  private boolean commit(Session session) throws SQLException {
    try {
      return node.database().inTransaction(session, this::write);
    } catch (SQLException e) {
      if (committing && Failures.isLostConnection(e)) {
        throw StoreException.passing(
            "the connection to PostgreSQL broke during the commit, so it is unknown whether the"
                + " tuples were loaded: count them before loading again",
            e);
      } else if (Failures.has(e, "23505")) {
        throw node.database().refusal("nothing was loaded, because an id is used twice");
      }
      throw e;
    }
  }

  private boolean write(Session session) throws SQLException {
    int slot = session.one("begin load", row -> row.getInt(1));
    node.seen().sawSlot(slot);
    while (chunks.hasNext()) {
      List<TupleRow> tuples =
          chunks.next().stream().map(row -> row.slot() == slot ? row : row.inSlot(slot)).toList();
      if (!tuples.isEmpty()) {
        Batch batch = new Batch(List.of(Unit.of(tuples, List.of())));
        lastFeedNumber = session.one("load", row -> row.getLong(1), batch.arguments());
        feedRows += batch.feedRows();
      }
    }
    committing = true;
    return true;
  }
}
