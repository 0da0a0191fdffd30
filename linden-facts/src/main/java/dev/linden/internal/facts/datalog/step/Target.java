package dev.linden.internal.facts.datalog.step;

import dev.linden.internal.facts.datalog.memory.Rows;
import dev.linden.internal.value.Order;
import org.jspecify.annotations.Nullable;

/**
 * Where a value goes: into a register, or into a comparison with what the register holds.
 *
 * @param slot -1 if nothing needs the value
 */
public record Target(int slot, boolean compares) {

  public static final Target NONE = new Target(-1, false);

  public boolean accept(@Nullable Object value, @Nullable Object[] row) {
    if (compares) {
      return Order.equal(value, row[slot]);
    } else if (slot >= 0) {
      row[slot] = value;
    }
    return true;
  }

  public static boolean acceptAll(Target[] targets, Rows rows, int index, @Nullable Object[] row) {
    for (int column = 0; column < targets.length; column++) {
      if (!targets[column].accept(rows.get(index, column), row)) {
        return false;
      }
    }
    return true;
  }
}
