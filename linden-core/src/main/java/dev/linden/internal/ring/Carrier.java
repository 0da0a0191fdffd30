package dev.linden.internal.ring;

import dev.linden.Event;
import dev.linden.internal.life.Item;
import dev.linden.internal.store.Lane;
import dev.linden.internal.store.Outcome;
import dev.linden.internal.store.Page;
import dev.linden.internal.store.Position;
import dev.linden.internal.store.StepRow;
import dev.linden.internal.store.Store;
import dev.linden.internal.store.Stored;
import dev.linden.internal.store.Unit;
import dev.linden.internal.write.Appender;
import dev.linden.internal.write.Write;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * Carries a sealed slot's unfinished tuples into the current one. A carry races for the tuple's
 * next step like any other act, and its copy keeps the id, the step number, the claim and the
 * order.
 */
record Carrier(Store store, Appender appender, BooleanSupplier stopped) {

  private static final int CHUNK_TUPLES = 500;

  /** Goes through the slot once. Returns whether it is now drained. */
  boolean drain(int slot) {
    Position after = Position.START;
    while (!stopped.getAsBoolean()) {
      Page chunk = store.unfinishedIn(slot, after, CHUNK_TUPLES);
      boolean wonAny = carry(chunk.rows());
      if (!chunk.more()) {
        return store.markDrained(slot);
      } else if (!wonAny) {
        return false; // Another node is at it, or the store is busy.
      }
      after = chunk.last().tuple().position();
    }
    return false;
  }

  private boolean carry(List<Stored> tuples) {
    int into = store.slot();
    long now = store.now();
    List<Write> writes = tuples.stream().map(tuple -> carry(tuple, into, now)).toList();
    appender.append(writes, Lane.SIDE);
    return writes.stream().map(Write::outcome).toList().contains(Outcome.WON);
  }

  private static Write carry(Stored stored, int into, long now) {
    StepRow last = stored.last();
    StepRow moved =
        new StepRow(
            last.tuple(),
            last.slot(),
            last.number() + 1,
            Event.MOVED,
            now,
            null,
            last.attempt(),
            0,
            0,
            0,
            0,
            null,
            List.of());
    Stored copy = new Stored(stored.tuple().inSlot(into), last.inSlot(into));
    List<StepRow> steps = last.number() == 0 ? List.of(moved) : List.of(moved, copy.last());
    return new Write(Unit.of(List.of(copy.tuple()), steps), itemsOf(copy));
  }

  /** A row that cannot be decoded is in no cache, and must not stop the ring. */
  private static List<Item> itemsOf(Stored copy) {
    try {
      return List.of(Item.of(copy));
    } catch (RuntimeException undecodable) {
      return List.of();
    }
  }
}
