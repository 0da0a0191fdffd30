package dev.linden.internal.memory;

import dev.linden.internal.store.LogEntry;
import dev.linden.internal.store.Unit;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The named logs. Not thread-safe. */
final class Logs {

  private final Map<String, NavigableMap<Long, LogEntry>> byName = new HashMap<>();

  boolean holdsKeyOf(Unit unit) {
    for (LogEntry entry : unit.entries()) {
      if (log(entry.name()).containsKey(entry.number())) {
        return true;
      }
    }
    return false;
  }

  void add(LogEntry entry) {
    byName.computeIfAbsent(entry.name(), name -> new TreeMap<>()).put(entry.number(), entry);
  }

  List<LogEntry> read(String name, long from, int limit) {
    return log(name).tailMap(from).values().stream().limit(limit).toList();
  }

  private NavigableMap<Long, LogEntry> log(String name) {
    return byName.getOrDefault(name, Collections.emptyNavigableMap());
  }
}
