package dev.linden.internal.facts.datalog.step;

import dev.linden.internal.facts.datalog.function.Sign;
import org.jspecify.annotations.Nullable;

/** Keeps the rows in which two registers compare in some way. */
public final class Compare extends Step {

  private final Sign sign;
  private final int left;
  private final int right;

  public Compare(Sign sign, int left, int right) {
    this.sign = sign;
    this.left = left;
    this.right = right;
  }

  @Override
  public boolean run(@Nullable Object[] row) {
    return !sign.holds(row[left], row[right]) || next.run(row);
  }
}
