package dev.linden.internal.store;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;

/**
 * Some of the tuples of a load.
 *
 * @param keys by tuple, the entry that is committed with it. If an entry with that name and number
 *     is committed, or comes earlier in the load, the tuple is left out
 * @param duplicates is given, by tuple left out, the entry that holds its key. It is called once,
 *     before the next chunk is asked for
 */
public record Chunk(
    List<TupleRow> tuples, Map<UUID, LogEntry> keys, Consumer<Map<UUID, LogEntry>> duplicates) {

  /** What a store says when a load loses a race. */
  public static final String KEY_WAS_TAKEN =
      "nothing was loaded, because someone else put one of its keys meanwhile; load it again";

  /** Where a store keeps the keys of one load. */
  public interface Register<X extends Exception> {
    /** Takes those of these distinct keys that are free, and returns the holders of the others. */
    Map<LogKey, LogEntry> take(List<LogEntry> entries) throws X;
  }

  /** Tuples without keys. */
  public static Chunk of(List<TupleRow> tuples) {
    return new Chunk(tuples, Map.of(), duplicates -> {});
  }

  /** For stores: takes the keys, reports the duplicates, and returns the other tuples. */
  public <X extends Exception> List<TupleRow> admit(Register<X> register) throws X {
    if (keys.isEmpty()) {
      duplicates.accept(Map.of());
      return tuples;
    }
    Map<LogKey, LogEntry> firsts = new HashMap<>();
    for (TupleRow tuple : tuples) {
      LogEntry entry = keys.get(tuple.id());
      if (entry != null) {
        firsts.putIfAbsent(entry.key(), entry);
      }
    }
    Map<LogKey, LogEntry> holders = new HashMap<>(register.take(List.copyOf(firsts.values())));
    Map<UUID, LogEntry> leftOut = new HashMap<>();
    List<TupleRow> admitted = new ArrayList<>();
    for (TupleRow tuple : tuples) {
      LogEntry entry = keys.get(tuple.id());
      LogEntry holder = entry == null ? null : holders.putIfAbsent(entry.key(), entry);
      if (holder == null) {
        admitted.add(tuple);
      } else {
        leftOut.put(tuple.id(), holder);
      }
    }
    duplicates.accept(leftOut);
    return admitted;
  }
}
