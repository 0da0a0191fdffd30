package dev.linden.internal.memory;

import dev.linden.internal.store.Change;
import dev.linden.internal.store.LogEntry;
import dev.linden.internal.store.LogKey;
import dev.linden.internal.store.Unit;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The named logs. Not thread-safe. */
final class Logs {

  private final Map<String, NavigableMap<Long, LogEntry>> byName = new HashMap<>();

  private final Queue<LogEntry> expiring =
      new PriorityQueue<>(Comparator.comparingLong(LogEntry::expires));

  /** Whether an entry is here that the unit writes, or that it must not meet. */
  boolean holdsKeyOf(Unit unit) {
    for (LogEntry entry : unit.entries()) {
      if (find(entry.key()) != null) {
        return true;
      }
    }
    return unit.unless() != null && find(unit.unless()) != null;
  }

  @Nullable LogEntry find(LogKey key) {
    return log(key.name()).get(key.number());
  }

  void add(LogEntry entry) {
    byName.computeIfAbsent(entry.name(), name -> new TreeMap<>()).put(entry.number(), entry);
    if (entry.expires() != 0) {
      expiring.add(entry);
    }
  }

  Map<String, LogEntry> latest(List<String> names) {
    Map<String, LogEntry> latest = new HashMap<>();
    for (String name : names) {
      Map.Entry<Long, LogEntry> last = log(name).lastEntry();
      if (last != null) {
        latest.put(name, last.getValue());
      }
    }
    return latest;
  }

  void prune(long now) {
    while (!expiring.isEmpty() && expiring.element().expires() <= now) {
      LogEntry entry = expiring.remove();
      // Its log may have been closed, and begun again, since.
      if (entry.equals(find(entry.key()))) {
        NavigableMap<Long, LogEntry> log = log(entry.name());
        log.headMap(entry.number(), entry.closes()).clear();
        if (log.isEmpty()) {
          byName.remove(entry.name());
        }
      }
    }
  }

  void blank(LogKey before) {
    if (before.name().startsWith(Change.ANNOUNCED) && byName.containsKey(before.name())) {
      log(before.name()).headMap(before.number()).replaceAll((number, entry) -> entry.blanked());
    }
  }

  List<LogEntry> read(String name, long from, int limit) {
    return log(name).tailMap(from).values().stream().limit(limit).toList();
  }

  private NavigableMap<Long, LogEntry> log(String name) {
    return byName.getOrDefault(name, Collections.emptyNavigableMap());
  }
}
