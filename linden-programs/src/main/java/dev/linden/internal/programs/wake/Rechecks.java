package dev.linden.internal.programs.wake;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;

/**
 * When to look again at what the feed will not announce: the end of a tuple's delay, or a line
 * whose match is held back. What does not fit is found by a search instead. Thread-safe.
 */
final class Rechecks {

  private static final int MOST = 10_000;

  private record Recheck(long at, long serial, Object subject) {}

  private final NavigableSet<Recheck> byTime =
      new TreeSet<>(Comparator.comparingLong(Recheck::at).thenComparingLong(Recheck::serial));
  private final Map<Object, Recheck> bySubject = new HashMap<>();
  private long serial;
  private long searchAt = Long.MAX_VALUE;

  /** The subject is a tuple's id or an address. */
  synchronized void add(Object subject, long at) {
    Recheck recheck = new Recheck(at, serial++, subject);
    Recheck before = bySubject.put(subject, recheck);
    if (before != null) {
      byTime.remove(before);
    }
    byTime.add(recheck);
    if (byTime.size() > MOST) {
      Recheck dropped = requireNonNull(byTime.pollLast());
      bySubject.remove(dropped.subject);
      searchBy(dropped.at);
    }
  }

  synchronized boolean has(Object subject) {
    return bySubject.containsKey(subject);
  }

  synchronized void searchBy(long at) {
    searchAt = Math.min(searchAt, at);
  }

  /** True once for each time that a search has fallen due. */
  synchronized boolean takeSearch(long now) {
    boolean due = searchAt <= now;
    searchAt = due ? Long.MAX_VALUE : searchAt;
    return due;
  }

  synchronized List<Object> takeDue(long now) {
    List<Object> due = new ArrayList<>();
    while (!byTime.isEmpty() && byTime.first().at <= now) {
      Object subject = requireNonNull(byTime.pollFirst()).subject;
      bySubject.remove(subject);
      due.add(subject);
    }
    return due;
  }

  synchronized long next() {
    return byTime.isEmpty() ? Long.MAX_VALUE : byTime.first().at;
  }
}
