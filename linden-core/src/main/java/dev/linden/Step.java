package dev.linden;

import dev.linden.internal.json.EntryJson;
import dev.linden.internal.json.Json;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One line of the audit.
 *
 * @param id of the tuple
 * @param number 0 for the put
 * @param by who did it; for a lapse, who held the claim; null for what time alone did
 * @param produced the tuples that a {@code done} put
 */
public record Step(
    UUID id,
    Tuple tuple,
    int number,
    Event event,
    Instant at,
    @Nullable String by,
    int attempt,
    @Nullable String error,
    List<UUID> produced)
    implements Content {

  /** The step as JSON, with the tuple's tags but not its data. */
  @Override
  public String toString() {
    return Json.write(out -> EntryJson.write(this, out));
  }
}
