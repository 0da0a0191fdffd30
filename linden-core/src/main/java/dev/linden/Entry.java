package dev.linden;

import dev.linden.internal.json.EntryJson;
import dev.linden.internal.json.Json;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A tuple in the space, as it stood when it was read.
 *
 * @param attempt the attempts spent, a live claim included
 * @param cause the tuple whose completion put this one
 * @param changedAt when it last took a step
 * @param by who holds it, or who took its last step after the put
 * @param leaseUntil while it is claimed
 * @param readyAt while it is delayed
 * @param error why its last attempt failed, or why it is dead
 */
public record Entry(
    UUID id,
    Tuple tuple,
    State state,
    int attempt,
    Instant putAt,
    String putBy,
    @Nullable UUID cause,
    Instant changedAt,
    @Nullable String by,
    @Nullable Instant leaseUntil,
    @Nullable Instant readyAt,
    @Nullable String error)
    implements Content {

  /** The entry as JSON. */
  @Override
  public String toString() {
    return Json.write(out -> EntryJson.write(this, out));
  }
}
