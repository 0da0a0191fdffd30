package dev.linden.internal.store;

import dev.linden.Dials;
import java.util.List;

/** The ring at one moment: its dials, and the slots that it holds, oldest first. */
public record Layout(Dials dials, List<Slot> slots) {

  /** {@code drainedAt} is 0 until the slot is {@linkplain Store#markDrained marked}. */
  public record Slot(int number, long openedAt, long drainedAt) {}

  public Slot oldest() {
    return slots.get(0);
  }

  public Slot current() {
    return slots.get(slots.size() - 1);
  }
}
