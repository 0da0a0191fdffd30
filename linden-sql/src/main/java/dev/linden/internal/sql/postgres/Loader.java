package dev.linden.internal.sql.postgres;

import dev.linden.StoreException;
import dev.linden.internal.sql.EntryReader;
import dev.linden.internal.store.Chunk;
import dev.linden.internal.store.LogEntry;
import dev.linden.internal.store.LogKey;
import dev.linden.internal.store.TupleRow;
import dev.linden.internal.store.Unit;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Puts any number of tuples in one transaction, into the slot that is current as it begins. */
final class Loader {

  private static final String DEADLOCK = "40P01";

  private final Node node;
  private final Iterator<Chunk> chunks;
  private boolean committing;
  private long lastFeedNumber;
  private int feedRows;

  Loader(Node node, Iterator<Chunk> chunks) {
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
      } else if (Failures.has(e, DEADLOCK)) {
        throw StoreException.passing(Chunk.KEY_WAS_TAKEN, e);
      }
      throw e;
    }
  }

  private boolean write(Session session) throws SQLException {
    long askedAt = LastSeen.ticks();
    int slot = session.one("begin load", row -> row.getInt(1));
    node.seen().sawSlot(slot, askedAt);
    while (chunks.hasNext()) {
      List<TupleRow> tuples =
          chunks.next().admit(entries -> take(session, entries)).stream()
              .map(row -> row.slot() == slot ? row : row.inSlot(slot))
              .toList();
      if (!tuples.isEmpty()) {
        Batch batch = new Batch(List.of(Unit.of(tuples, List.of())));
        lastFeedNumber = session.one("load", row -> row.getLong(1), batch.arguments());
        feedRows += batch.feedRows();
      }
    }
    committing = true;
    return true;
  }

  /** Goes round again for a key whose holder was pruned between the two statements. */
  private static Map<LogKey, LogEntry> take(Session session, List<LogEntry> entries)
      throws SQLException {
    Map<LogKey, LogEntry> holders = new HashMap<>();
    List<LogEntry> open = new ArrayList<>(entries);
    open.sort(NewEntries.ORDER);
    while (!open.isEmpty()) {
      Set<LogKey> taken =
          Set.copyOf(
              session.list(
                  "take keys",
                  row -> new LogKey(row.getString(1), row.getLong(2)),
                  NewEntries.columnsOf(open).toArray()));
      open.removeIf(entry -> taken.contains(entry.key()));
      if (!open.isEmpty()) {
        session
            .list(
                "key holders",
                EntryReader::read,
                Column.values(Element.TEXT, open, LogEntry::name),
                Column.numbers(Element.BIGINT, open, LogEntry::number))
            .forEach(holder -> holders.put(holder.key(), holder));
        open.removeIf(entry -> holders.containsKey(entry.key()));
      }
    }
    return holders;
  }
}
