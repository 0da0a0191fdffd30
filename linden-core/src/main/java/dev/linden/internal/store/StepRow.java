package dev.linden.internal.store;

import dev.linden.Event;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One step in a tuple's life, keyed by {@code (slot, tuple, number)}. It holds the whole state.
 *
 * @param attempt the attempts spent, this one included
 * @param due for a claim, the end of its lease; otherwise the tuple is not ready before this
 * @param expires the end of the tuple's time to live
 * @param token of the claim that this step holds or settles; otherwise 0
 * @param cutoff for a claim, the time past which it cannot be extended
 * @param produced the tuples that a {@code done} put
 */
public record StepRow(
    UUID tuple,
    int slot,
    int number,
    Event event,
    long at,
    @Nullable String by,
    int attempt,
    long due,
    long expires,
    long token,
    long cutoff,
    @Nullable String error,
    List<UUID> produced) {

  /** When time alone next changes the tuple's state; see {@link Alarm#time}. */
  public long alarm(long since) {
    return Alarm.time(event, due, expires, since);
  }

  public StepKey key() {
    return new StepKey(tuple, number);
  }

  public StepRow inSlot(int slot) {
    return new StepRow(
        tuple, slot, number, event, at, by, attempt, due, expires, token, cutoff, error, produced);
  }

  /** Without its error, which may quote the tuple. */
  public StepRow erased() {
    return new StepRow(
        tuple, slot, number, event, at, by, attempt, due, expires, token, cutoff, null, produced);
  }
}
