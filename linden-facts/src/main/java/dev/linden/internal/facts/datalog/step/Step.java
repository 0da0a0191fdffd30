package dev.linden.internal.facts.datalog.step;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One link of a chain through which rows are pushed. */
public abstract class Step {

  /** Ends a chain that is run only to learn whether any row gets through. */
  public static final Step STOP = of(row -> false);

  protected Step next = STOP;

  /**
   * Takes one row.
   *
   * @param row the registers: one for each variable and constant of the query
   * @return false once no more rows are wanted
   */
  public abstract boolean run(@Nullable Object[] row);

  /** Is called after the last row, so that a step that has kept rows back can pass them on. */
  public void finish(@Nullable Object[] row) {
    next.finish(row);
  }

  /** Links the next step, and returns it. */
  public final Step then(Step step) {
    next = step;
    return step;
  }

  public final Step following() {
    return next;
  }

  /** Passes each row to whatever is next by then. */
  public final Step exit() {
    return of(row -> next.run(row));
  }

  /** A last step. */
  public static Step of(Predicate<@Nullable Object[]> end) {
    return new Step() {
      @Override
      public boolean run(@Nullable Object[] row) {
        return end.test(row);
      }

      @Override
      public void finish(@Nullable Object[] row) {}
    };
  }

  /** Gives so many rows to one step, and the rest to another that costs more to begin with. */
  public static Step switching(Step first, int rows, Step later) {
    Step both =
        new Step() {
          private int left = rows;

          @Override
          public boolean run(@Nullable Object[] row) {
            if (left == 0) {
              return later.run(row);
            }
            left--;
            return first.run(row);
          }
        };
    first.then(both.exit());
    later.then(both.exit());
    return both;
  }

  public static Step filter(Predicate<@Nullable Object[]> test) {
    return new Step() {
      @Override
      public boolean run(@Nullable Object[] row) {
        return !test.test(row) || next.run(row);
      }
    };
  }
}
