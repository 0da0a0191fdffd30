package dev.linden.internal.store;

import java.util.List;
import java.util.Map;

/** A store's writes inside a transaction that the caller commits. */
public interface Enlistment {

  /**
   * Writes the unit, all or none. One that does not win leaves the transaction usable. Until the
   * transaction ends, units on the {@linkplain Lane#SIDE side lane} that want its steps are busy.
   *
   * @return won, conflict, stale slot or outside its window
   */
  Outcome append(Unit unit);

  /** As {@link Store#latest}, as the transaction sees it: with its own entries. */
  Map<String, LogEntry> latest(List<String> names);

  /** As {@link Store#prune}, even if the transaction holds the lock that that needs. */
  void prune();

  /** Makes the transaction's commit fail, whatever the caller does with exceptions. */
  void doom();
}
