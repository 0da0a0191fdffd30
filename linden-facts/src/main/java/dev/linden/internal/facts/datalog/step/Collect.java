package dev.linden.internal.facts.datalog.step;

import dev.linden.internal.facts.datalog.memory.Rows;
import org.jspecify.annotations.Nullable;

/** Keeps the rows of the answer. */
public final class Collect extends Step {

  private final Rows rows;
  private final int[] slots;

  public Collect(Rows rows, int[] slots) {
    this.rows = rows;
    this.slots = slots;
  }

  @Override
  public boolean run(@Nullable Object[] row) {
    rows.add(row, slots);
    return true;
  }
}
