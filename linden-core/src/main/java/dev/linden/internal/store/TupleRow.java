package dev.linden.internal.store;

import dev.linden.Event;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What never changes about a tuple, keyed by {@code (slot, id)}. It doubles as step 0. No text
 * holds NUL or a lone surrogate.
 *
 * @param tags JSON
 * @param data JSON; null if there is none, or if a scan did not ask for it
 * @param policy JSON; null if every option has its default
 * @param cause the tuple whose completion put this one
 * @param due not ready before
 * @param expires the end of its time to live
 */
public record TupleRow(
    UUID id,
    int slot,
    Signature signature,
    int priority,
    String tags,
    @Nullable String data,
    @Nullable String policy,
    @Nullable UUID cause,
    long putAt,
    String putBy,
    long due,
    long expires) {

  /** Step 0. */
  public StepRow put() {
    return new StepRow(
        id, slot, 0, Event.PUT, putAt, putBy, 0, due, expires, 0, 0, null, List.of());
  }

  public Position position() {
    return new Position(priority, id);
  }

  /** Roughly the bytes of its text. */
  public int size() {
    return tags.length() + (data == null ? 0 : data.length());
  }

  public TupleRow inSlot(int slot) {
    return new TupleRow(
        id, slot, signature, priority, tags, data, policy, cause, putAt, putBy, due, expires);
  }

  /** Without anything that its producer wrote. */
  public TupleRow erased() {
    return new TupleRow(
        id,
        slot,
        Signature.NONE,
        priority,
        "{\"erased\":true}",
        null,
        null,
        cause,
        putAt,
        putBy,
        due,
        expires);
  }
}
