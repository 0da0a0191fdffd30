package dev.linden.internal.memory;

import dev.linden.StoreException;
import dev.linden.internal.store.Chunk;
import dev.linden.internal.store.LogEntry;
import dev.linden.internal.store.LogKey;
import dev.linden.internal.store.Outcome;
import dev.linden.internal.store.TupleRow;
import dev.linden.internal.store.Unit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** One load, which is gathered into one unit for the slot that is current at the end. */
final class Loader {

  private final MemoryDatabase database;
  private final List<TupleRow> tuples = new ArrayList<>();
  private final Map<LogKey, LogEntry> keys = new HashMap<>();

  Loader(MemoryDatabase database) {
    this.database = database;
  }

  void load(Iterator<Chunk> chunks) {
    chunks.forEachRemaining(chunk -> tuples.addAll(chunk.admit(this::take)));
    if (tuples.stream().map(TupleRow::id).distinct().count() < tuples.size() || !commit()) {
      throw StoreException.lasting("mem: nothing was loaded, because an id is used twice", null);
    }
    database.hint(null);
  }

  private Map<LogKey, LogEntry> take(List<LogEntry> entries) {
    Map<LogKey, LogEntry> holders = new HashMap<>();
    synchronized (database) {
      for (LogEntry entry : entries) {
        LogEntry holder = database.logs.find(entry.key());
        holder = holder != null ? holder : keys.putIfAbsent(entry.key(), entry);
        if (holder != null) {
          holders.put(entry.key(), holder);
        }
      }
    }
    return holders;
  }

  private boolean commit() {
    synchronized (database) {
      int slot = database.ring.current();
      tuples.replaceAll(tuple -> tuple.slot() == slot ? tuple : tuple.inSlot(slot));
      Unit unit = new Unit(tuples, List.of(), List.copyOf(keys.values()), 0, Long.MAX_VALUE);
      if (database.logs.holdsKeyOf(unit)) {
        throw StoreException.passing("mem: " + Chunk.KEY_WAS_TAKEN, null);
      }
      return database.commit(List.of(unit), null).get(0) == Outcome.WON;
    }
  }
}
