package dev.linden.internal.store;

import java.util.List;

/**
 * Tuples read at one moment. A page stops at its limit, or after the tuple that takes its size past
 * {@link #MAX_BYTES}.
 *
 * @param more whether it stopped for either reason, so that more may follow; then it is not empty
 */
public record Page(List<Stored> rows, boolean more) {

  public static final int MAX_BYTES = 4 << 20;

  public Stored last() {
    return rows.get(rows.size() - 1);
  }

  /** How far a scan has seen, or {@code ifLast} if nothing follows. */
  public Position end(Position ifLast) {
    return more ? last().tuple().position() : ifLast;
  }
}
