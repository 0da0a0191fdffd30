package dev.linden.internal.sql.sqlite;

import dev.linden.internal.sql.EntryReader;
import dev.linden.internal.store.Lane;
import dev.linden.internal.store.LogEntry;
import dev.linden.internal.store.LogKey;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads and prunes the named logs. */
final class Logs {

  /** How many expired entries one commit sees to, so that no other writer waits long. */
  private static final int STRIDE = 1_000;

  private record Expired(String name, long number, boolean closes) {}

  private Logs() {}

  static List<LogEntry> read(Statements statements, String name, long from, int limit)
      throws SQLException {
    return statements.list("log", EntryReader::read, name, from, limit);
  }

  static boolean has(Statements statements, LogKey key) throws SQLException {
    return statements.first("has-entry", row -> true, key.name(), key.number()).isPresent();
  }

  static Map<String, LogEntry> latest(Statements statements, List<String> names)
      throws SQLException {
    Map<String, LogEntry> latest = new HashMap<>();
    for (String name : names) {
      statements
          .first("last-entry", EntryReader::read, name)
          .ifPresent(last -> latest.put(name, last));
    }
    return latest;
  }

  /** Takes the write lock only if there is something to do. Returns whether more may be left. */
  static boolean prune(Readers readers, Writer writer, long now) throws SQLException {
    return !readers.read(statements -> expired(statements, now, 1)).isEmpty()
        && writer
            .transact(Patience.of(Lane.SIDE), statements -> pruneSome(statements, now))
            .orElse(false);
  }

  static boolean pruneSome(Statements statements, long now) throws SQLException {
    List<Expired> entries = expired(statements, now, STRIDE);
    for (Expired entry : entries) {
      statements.update("delete-entries", entry.name(), entry.number() + (entry.closes() ? 1 : 0));
      if (!entry.closes()) {
        statements.update("mark-pruned", entry.name(), entry.number());
      }
    }
    return entries.size() == STRIDE;
  }

  private static List<Expired> expired(Statements statements, long now, int limit)
      throws SQLException {
    return statements.list(
        "expired-entries",
        row -> new Expired(row.getString(1), row.getLong(2), row.getBoolean(3)),
        now,
        limit);
  }
}
