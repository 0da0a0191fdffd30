package dev.linden.internal.match;

import dev.linden.internal.store.Position;
import dev.linden.internal.store.Scan;
import dev.linden.internal.store.Signature;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What to read in order to move a frontier on: the tuples that the sieve named, or else a scan.
 *
 * @param lineup null when it is the sieve that is being filled
 * @param ids from the sieve, in order, or null for a scan
 * @param end how far {@code ids} reach
 */
public record Refill(
    @Nullable Lineup lineup, Position after, int limit, @Nullable List<UUID> ids, Position end) {

  /** The scan to make if there are no ids. */
  public Scan scan(long dueBy) {
    return new Scan(
        Scan.Scope.DUE,
        lineup == null ? Signature.NONE : lineup.mask,
        after,
        dueBy,
        limit,
        lineup != null);
  }
}
