package dev.linden.internal.sql.sqlite;

import dev.linden.internal.sql.EntryReader;
import dev.linden.internal.sql.SqlFile;
import dev.linden.internal.store.Change;
import dev.linden.internal.store.Chunk;
import dev.linden.internal.store.LogEntry;
import dev.linden.internal.store.LogKey;
import dev.linden.internal.store.TupleRow;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/**
 * One load. The tuples are first staged in temporary tables of a connection of its own, so that
 * slow input never holds the file's write lock. They go into the slot that is current at the end.
 */
final class Loader {

  /** SQLite copies what one statement inserts, so each gets only this many rows. */
  private static final int STRIDE = 2_000;

  private final DatabaseFile file;
  private final SqlFile sql;
  private final Ring ring;
  private long keys;

  Loader(DatabaseFile file, SqlFile sql, Ring ring) {
    this.file = file;
    this.sql = sql;
    this.ring = ring;
  }

  /** Returns how many tuples it loaded. */
  long load(Iterator<Chunk> chunks) throws SQLException {
    try (Statements statements = new Statements(file.connect(false), sql)) {
      Writer writer = new Writer(file, statements);
      statements.run("create-staging");
      long count = 0;
      while (chunks.hasNext()) {
        Chunk chunk = chunks.next();
        // A transaction each, because one that has looked for keys keeps the file's log growing.
        statements.update("begin");
        count += statements.commit(staging -> stage(staging, chunk));
      }
      long staged = count;
      return staged == 0 ? 0 : writer.transact(locked -> copy(locked, staged));
    }
  }

  private int stage(Statements statements, Chunk chunk) throws SQLException {
    List<TupleRow> tuples = chunk.admit(entries -> stageKeys(statements, entries));
    statements.insert("stage-tuples", tuples, Columns::of);
    for (byte[] body : Feed.bodies(tuples.stream().map(Change::of).toList())) {
      statements.update("stage-feed", body);
    }
    return tuples.size();
  }

  private Map<LogKey, LogEntry> stageKeys(Statements statements, List<LogEntry> entries)
      throws SQLException {
    Map<LogKey, LogEntry> holders = new HashMap<>();
    List<LogEntry> free = new ArrayList<>();
    for (LogEntry entry : entries) {
      Patience.insist(
              () -> statements.first("key-holder", EntryReader::read, entry.name(), entry.number()))
          .ifPresentOrElse(holder -> holders.put(entry.key(), holder), () -> free.add(entry));
    }
    statements.insert("stage-entries", free, Columns::of);
    keys += free.size();
    return holders;
  }

  private long copy(Statements statements, long count) throws SQLException {
    for (long done = 0; done < keys; done += STRIDE) {
      if (statements.update("load-entries", done, STRIDE) < Math.min(STRIDE, keys - done)) {
        throw file.passing(Chunk.KEY_WAS_TAKEN, null);
      }
    }
    int slot = ring.read(statements).current();
    for (long done = 0; done < count; done += STRIDE) {
      if (statements.update("load-tuples", slot, done, STRIDE) < Math.min(STRIDE, count - done)) {
        throw file.lasting("nothing was loaded, because an id is used twice");
      }
    }
    statements.update("load-feed", slot, Feed.newWriter());
    return count;
  }
}
