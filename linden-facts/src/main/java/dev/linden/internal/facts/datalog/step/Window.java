package dev.linden.internal.facts.datalog.step;

import org.jspecify.annotations.Nullable;

/** Skips some rows, passes on some, and then stops the query. */
public final class Window extends Step {

  private long toSkip;
  private long toPass;

  public Window(long offset, long limit) {
    this.toSkip = offset;
    this.toPass = limit;
  }

  @Override
  public boolean run(@Nullable Object[] row) {
    if (toSkip > 0) {
      toSkip--;
      return true;
    }
    return toPass-- > 0 && next.run(row) && toPass > 0;
  }
}
