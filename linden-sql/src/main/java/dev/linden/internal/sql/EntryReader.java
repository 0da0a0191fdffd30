package dev.linden.internal.sql;

import dev.linden.Bytes;
import dev.linden.internal.store.LogEntry;
import java.sql.ResultSet;
import java.sql.SQLException;

/** Reads a log entry from a row that starts with its components, in their order. */
public final class EntryReader {

  private EntryReader() {}

  public static LogEntry read(ResultSet row) throws SQLException {
    return new LogEntry(
        row.getString(1),
        row.getLong(2),
        Bytes.of(row.getBytes(3)),
        row.getLong(4),
        row.getBoolean(5));
  }
}
