package dev.linden.internal.server.board.figure;

import dev.linden.State;
import dev.linden.Stats;
import java.util.Map;

/**
 * How many tuples a space held at one time.
 *
 * @param at in milliseconds of the store's time
 * @param open ready, delayed or claimed
 */
public record Reading(long at, long open, long dead, long finished) {

  public static Reading of(Stats stats) {
    long open = 0;
    long finished = 0;
    for (Map.Entry<State, Long> state : stats.states().entrySet()) {
      if (state.getKey().isFinished()) {
        finished += state.getValue();
      } else if (state.getKey() != State.DEAD) {
        open += state.getValue();
      }
    }
    return new Reading(
        stats.at().toEpochMilli(), open, stats.states().getOrDefault(State.DEAD, 0L), finished);
  }

  public long total() {
    return open + dead + finished;
  }
}
