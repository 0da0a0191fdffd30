package dev.linden.internal.memory;

import dev.linden.Dials;
import dev.linden.internal.store.StepRow;
import dev.linden.internal.store.TupleRow;
import dev.linden.internal.store.Unit;

/** The slots that a ring holds, both ends included, and the rules that follow from them. */
public record Slots(int oldest, int current) {

  /** Whether the unit puts only into the current slot, and steps only in slots that are held. */
  public boolean admit(Unit unit) {
    for (TupleRow tuple : unit.tuples()) {
      if (tuple.slot() != current) {
        return false;
      }
    }
    for (StepRow step : unit.steps()) {
      if (step.slot() < oldest || step.slot() > current) {
        return false;
      }
    }
    return true;
  }

  public boolean canSeal(int slot, Dials dials) {
    return slot == current && current - oldest + 1 < dials.slots();
  }

  public boolean isSealed(int slot) {
    return oldest <= slot && slot < current;
  }

  /** Whether the slot may go once it holds no unfinished tuple. */
  public boolean canRecycle(int slot) {
    return slot == oldest && slot != current;
  }
}
