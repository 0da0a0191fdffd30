package dev.linden.internal.sql.postgres;

import dev.linden.StoreException;
import dev.linden.internal.sql.FeedCodec;
import dev.linden.internal.store.Change;
import dev.linden.internal.store.Cursor;
import dev.linden.internal.store.FeedPage;
import java.sql.Array;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Follows the feed. A cursor is the text of the SQL type of that name. Thread-safe. */
final class Feed {

  private static final String BAD_VALUE = "22";

  private final Node node;

  Feed(Node node) {
    this.node = node;
  }

  Cursor start() {
    return cursor("feed start");
  }

  Cursor end() {
    return cursor("feed end");
  }

  private Cursor cursor(String statement) {
    return node.database()
        .call(
            Database.BRIEF, session -> session.one(statement, row -> new Cursor(row.getString(1))));
  }

  FeedPage follow(Cursor cursor, boolean own) {
    try {
      return node.database().call(Database.BRIEF, session -> read(session, cursor, own));
    } catch (StoreException e) {
      if (e.getCause() instanceof SQLException cause && Failures.has(cause, BAD_VALUE)) {
        return new FeedPage(List.of(), end(), false, true); // Another kind of store's cursor.
      }
      throw e;
    }
  }

  private FeedPage read(Session session, Cursor cursor, boolean own) throws SQLException {
    List<Change> changes = new ArrayList<>();
    List<FeedPage> page = new ArrayList<>(1);
    long askedAt = LastSeen.ticks();
    session.each(
        "follow",
        row -> {
          String next = row.getString(3);
          if (next == null) {
            addWon(FeedCodec.decode(row.getBytes(1)), row.getArray(2), changes);
          } else {
            page.add(new FeedPage(changes, new Cursor(next), row.getBoolean(4), row.getBoolean(5)));
            node.seen().sawSlot(row.getInt(6), askedAt);
            node.seen().sawTime(row.getLong(7), askedAt);
          }
        },
        cursor.text(),
        own ? null : node.writer().id());
    return page.get(0);
  }

  private static void addWon(List<Change> tried, @Nullable Array lost, List<Change> won)
      throws SQLException {
    int from = 0;
    if (lost != null) {
      for (int index : (Integer[]) lost.getArray()) {
        won.addAll(tried.subList(from, index));
        from = index + 1;
      }
    }
    won.addAll(tried.subList(from, tried.size()));
  }
}
