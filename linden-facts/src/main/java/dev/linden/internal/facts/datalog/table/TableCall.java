package dev.linden.internal.facts.datalog.table;

import dev.linden.internal.facts.datalog.memory.Rows;
import dev.linden.internal.facts.datalog.step.Step;
import dev.linden.internal.facts.datalog.step.Target;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Passes on the answers of a rule. */
public final class TableCall extends Step {

  private final Table table;
  private final int[] argumentSlots;
  private final Target[] targets;
  private int @Nullable [] savedSlots;
  private @Nullable Table tailOf;

  /**
   * A call from outside the rule's own cycle: it has every answer before it passes on the first.
   */
  public TableCall(Table table, int[] argumentSlots, Target[] targets) {
    this.table = table;
    this.argumentSlots = argumentSlots;
    this.targets = targets;
  }

  /**
   * Makes this a call from within the cycle, which is resumed as answers turn up.
   *
   * @param savedSlots the registers that the rest of the body needs
   * @param tailOf the calling table, if this call's answers are its answers, unchanged
   */
  public TableCall recursive(int[] savedSlots, @Nullable Table tailOf) {
    this.savedSlots = savedSlots;
    this.tailOf = tailOf;
    return this;
  }

  @Override
  public boolean run(@Nullable Object[] row) {
    if (tailOf != null && table.visit(tailOf.current(row), row, argumentSlots)) {
      return true;
    }
    Subgoal subgoal = table.subgoal(row, argumentSlots);
    if (savedSlots == null) {
      table.fixpoint.reach(row);
    } else if (!subgoal.isComplete()) {
      @Nullable Object[] saved = new Object[savedSlots.length];
      for (int i = 0; i < saved.length; i++) {
        saved[i] = row[savedSlots[i]];
      }
      subgoal.await(this, saved);
      return true;
    }
    return pass(subgoal.answers, 0, row);
  }

  void restore(@Nullable Object[] saved, @Nullable Object[] row) {
    int[] slots = Objects.requireNonNull(savedSlots);
    for (int i = 0; i < saved.length; i++) {
      row[slots[i]] = saved[i];
    }
  }

  /** Goes on to the last answer, even if more are added meanwhile. */
  boolean pass(Rows answers, int from, @Nullable Object[] row) {
    for (int index = from; index < answers.size(); index++) {
      table.fixpoint.meter.step();
      if (Target.acceptAll(targets, answers, index, row) && !next.run(row)) {
        return false;
      }
    }
    return true;
  }
}
