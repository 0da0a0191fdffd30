package dev.linden.internal.sql.sqlite;

import dev.linden.internal.sql.FeedCodec;
import dev.linden.internal.store.Change;
import dev.linden.internal.store.Cursor;
import dev.linden.internal.store.FeedPage;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * The feed table. A cursor names the last row that was read, by its number and its random writer,
 * so one from another file, or from a history that a restore undid, finds no such row.
 */
final class Feed {

  private static final int PAGE_CHANGES = 32_768;

  private record Mark(long number, long writer) {

    static final Mark NOWHERE = new Mark(Long.MAX_VALUE, 0);

    static Mark of(ResultSet row) throws SQLException {
      return new Mark(row.getLong(1), row.getLong(2));
    }

    static Mark of(Cursor cursor) {
      String[] parts = cursor.text().split("@", -1);
      try {
        return parts.length == 2
            ? new Mark(Long.parseLong(parts[0]), Long.parseLong(parts[1]))
            : NOWHERE;
      } catch (NumberFormatException notOurs) {
        return NOWHERE;
      }
    }

    Cursor cursor() {
      return new Cursor(number + "@" + writer);
    }
  }

  private Feed() {}

  static long newWriter() {
    return ThreadLocalRandom.current().nextLong();
  }

  static void add(Statements statements, List<Change> changes, int slot, long writer)
      throws SQLException {
    for (byte[] body : bodies(changes)) {
      statements.update("add-feed", slot, writer, body);
    }
  }

  /** The bodies of the rows that list these changes. */
  static List<byte[]> bodies(List<Change> changes) {
    List<byte[]> bodies = new ArrayList<>();
    for (int from = 0; from < changes.size(); from += FeedCodec.MAX_CHANGES) {
      int to = Math.min(from + FeedCodec.MAX_CHANGES, changes.size());
      bodies.add(FeedCodec.encode(changes.subList(from, to)));
    }
    return bodies;
  }

  static Cursor origin(Statements statements) throws SQLException {
    return statements.first("feed-origin", Mark::of).orElseThrow().cursor();
  }

  static Cursor end(Statements statements) throws SQLException {
    return statements.first("feed-end", Mark::of).orElseThrow().cursor();
  }

  /** The next page, less what {@code skippedWriter} wrote. */
  static FeedPage follow(Statements statements, Cursor cursor, @Nullable Long skippedWriter)
      throws SQLException {
    Mark mark = Mark.of(cursor);
    try (ResultSet rows = statements.query("follow", mark.number(), skippedWriter)) {
      if (!rows.next() || rows.getLong(1) != mark.number() || rows.getLong(2) != mark.writer()) {
        return new FeedPage(List.of(), end(statements), false, true);
      }
      List<Change> changes = new ArrayList<>();
      boolean more = rows.next();
      for (; more && changes.size() < PAGE_CHANGES; more = rows.next()) {
        mark = Mark.of(rows);
        byte[] body = rows.getBytes(3);
        if (body != null) {
          changes.addAll(FeedCodec.decode(body));
        }
      }
      return new FeedPage(changes, mark.cursor(), more, false);
    }
  }
}
