package dev.linden.internal.sql.sqlite;

import dev.linden.internal.sql.SqlFile;
import dev.linden.internal.store.Change;
import dev.linden.internal.store.TupleRow;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.List;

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

  Loader(DatabaseFile file, SqlFile sql, Ring ring) {
    this.file = file;
    this.sql = sql;
    this.ring = ring;
  }

  /** Returns how many tuples it loaded. */
  long load(Iterator<List<TupleRow>> chunks) throws SQLException {
    try (Statements statements = new Statements(file.connect(false), sql)) {
      Writer writer = new Writer(file, statements);
      statements.run("create-staging");
      statements.update("begin");
      long count = statements.commit(staging -> stage(staging, chunks));
      return count == 0 ? 0 : writer.transact(locked -> copy(locked, count));
    }
  }

  private static long stage(Statements statements, Iterator<List<TupleRow>> chunks)
      throws SQLException {
    long count = 0;
    while (chunks.hasNext()) {
      List<TupleRow> chunk = chunks.next();
      statements.insert("stage-tuples", chunk, Columns::of);
      for (byte[] body : Feed.bodies(chunk.stream().map(Change::of).toList())) {
        statements.update("stage-feed", body);
      }
      count += chunk.size();
    }
    return count;
  }

  private long copy(Statements statements, long count) throws SQLException {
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
