package dev.linden.internal.sql.postgres;

import dev.linden.internal.store.Micros;
import java.time.InstantSource;
import org.jspecify.annotations.Nullable;

/** The database's time and current slot, as its answers have told them. Thread-safe. */
final class LastSeen {

  private final @Nullable InstantSource standIn;

  /** The database's time less this process's monotonic time, at least. */
  private volatile long offset = Long.MIN_VALUE;

  private volatile int slot;
  private long slotSeenAt = ticks();

  LastSeen(@Nullable InstantSource standIn) {
    this.standIn = standIn;
  }

  /** This process's monotonic time, in microseconds. */
  static long ticks() {
    return System.nanoTime() / 1_000;
  }

  long now() {
    return standIn != null ? Micros.of(standIn.instant()) : ticks() + offset;
  }

  /** The time for the database to use in place of its own, if any. */
  @Nullable Long standInTime() {
    return standIn == null ? null : now();
  }

  int slot() {
    return slot;
  }

  /**
   * Takes in a slot that was current after {@code askedAt}, in ticks. A slow answer does not undo a
   * seal, but a later question can: a failover may have lost it.
   */
  synchronized void sawSlot(int slot, long askedAt) {
    if (slot > this.slot || (slot < this.slot && askedAt > slotSeenAt)) {
      this.slot = slot;
      slotSeenAt = ticks();
    }
  }

  /**
   * Takes in a time that the database read between {@code askedAt}, in ticks, and now. A slow
   * answer does not set the estimate back, unless it proves the estimate late.
   */
  synchronized void sawTime(long time, long askedAt) {
    long least = time - ticks();
    long most = time - askedAt;
    if (offset < least || offset > most) {
      offset = least;
    }
  }

  void refresh(Database database) {
    long askedAt = ticks();
    database.call(
        Database.BRIEF,
        session ->
            session.one(
                "state",
                row -> {
                  sawSlot(row.getInt(1), askedAt);
                  sawTime(row.getLong(2), askedAt);
                  return true;
                }));
  }
}
