package dev.linden.internal.ring;

import dev.linden.internal.store.Layout;
import dev.linden.internal.store.Micros;

/**
 * When each part of rotation falls due. A slot is current for one length, and has one more to
 * finish its work. The rest is then carried out of it, and it is recycled once the retention has
 * passed.
 *
 * <p>Each wait runs from when the event before it took place, not from when that was due. So a
 * space that nobody opened for a month turns once, and forgets nothing recent.
 */
record Timetable(Layout layout) {

  static final long NEVER = Long.MAX_VALUE;

  long sealAt() {
    return layout.slots().size() < layout.dials().slots()
        ? layout.current().openedAt() + length()
        : NEVER;
  }

  /** The oldest slot that may hold unfinished tuples. */
  int undrained() {
    return layout.slots().stream()
        .filter(slot -> slot.drainedAt() == 0)
        .findFirst()
        .orElseThrow()
        .number();
  }

  long carryAt() {
    int successor = undrained() + 1 - layout.oldest().number();
    return successor < layout.slots().size()
        ? layout.slots().get(successor).openedAt() + length()
        : NEVER;
  }

  long recycleAt() {
    long drainedAt = layout.oldest().drainedAt();
    return drainedAt == 0 ? NEVER : drainedAt + Micros.of(layout.dials().retention());
  }

  /** Always a real time: a full ring has a slot to carry out of or one to recycle. */
  long nextAt() {
    return Math.min(sealAt(), Math.min(carryAt(), recycleAt()));
  }

  long length() {
    return Micros.of(layout.dials().length());
  }
}
