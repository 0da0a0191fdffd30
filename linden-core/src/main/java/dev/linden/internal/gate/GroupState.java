package dev.linden.internal.gate;

import dev.linden.Bytes;
import dev.linden.Limit;
import dev.linden.Rate;
import dev.linden.internal.board.Ledger;
import dev.linden.internal.json.Fields;
import dev.linden.internal.store.LogEntry;
import dev.linden.internal.store.Micros;
import dev.linden.internal.store.StepRow;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * An entry in a limited group's log. Each claim in the group commits with the next one, so the
 * log's key enforces the limit across nodes.
 *
 * @param next the number of the entry to follow it
 * @param holders the claims that may still be running, each with its step's number
 * @param recent how many claims were made at each time, within the rate's period
 */
record GroupState(long next, Map<UUID, Integer> holders, NavigableMap<Long, Integer> recent) {

  private static final int MOST_TIMES = 64;

  static GroupState of(@Nullable LogEntry entry) {
    GroupState state =
        new GroupState(entry == null ? 0 : entry.number() + 1, new HashMap<>(), new TreeMap<>());
    if (entry != null) {
      Fields fields = Fields.read(entry.body());
      fields
          .list("holders")
          .forEach(
              holder ->
                  state.holders.put(
                      UUID.fromString(holder.text("id")), (int) holder.number("step")));
      fields
          .list("recent")
          .forEach(claims -> state.recent.put(claims.number("at"), (int) claims.number("count")));
    }
    return state;
  }

  /** The state after these claims. */
  GroupState with(List<StepRow> steps, Limit limit, long now) {
    GroupState after = new GroupState(next + 1, new HashMap<>(holders), new TreeMap<>());
    if (limit.running() != null || limit.ordered()) {
      steps.stream()
          .filter(step -> step.event().isClaim())
          .forEach(step -> after.holders.put(step.tuple(), step.number()));
    }
    Rate rate = limit.rate();
    if (rate != null) {
      // Rounded up, which keeps the entry short and can only slow the group down.
      long grain = rate.count() <= MOST_TIMES ? 1 : Micros.of(rate.per()) / MOST_TIMES + 1;
      after.recent.putAll(within(rate, now));
      after.recent.merge((now + grain - 1) / grain * grain, steps.size(), Integer::sum);
    }
    return after;
  }

  /** The claims that still count against the rate. */
  NavigableMap<Long, Integer> within(Rate rate, long now) {
    return recent.tailMap(now - Micros.of(rate.per()), false);
  }

  LogEntry entry(String log, long now) {
    Bytes body =
        Fields.write(
            "holders",
                holders.entrySet().stream()
                    .map(
                        holder ->
                            Map.of("id", holder.getKey().toString(), "step", holder.getValue()))
                    .toList(),
            "recent",
                recent.entrySet().stream()
                    .map(claims -> Map.of("at", claims.getKey(), "count", claims.getValue()))
                    .toList());
    return new LogEntry(log, next - 1, body, now + Ledger.KEPT, false);
  }
}
