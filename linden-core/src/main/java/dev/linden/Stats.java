package dev.linden;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;

/**
 * A summary of the space.
 *
 * @param at the store's time
 * @param states how many tuples are in each state
 * @param kinds the unfinished tuples by their "kind" tag or first field, in order of name. Those
 *     without one, and the kinds past the first 1,000, come under the empty name
 */
public record Stats(
    Instant at, Map<State, Long> states, Map<String, Backlog> kinds, RingStatus ring) {

  /**
   * The unfinished tuples of one kind.
   *
   * @param unserved how many of the ready ones no live worker matches
   * @param oldestReady how long the ready tuple that has waited longest has been ready
   */
  public record Backlog(
      long ready, long delayed, long claimed, long dead, long unserved, Duration oldestReady) {}
}
