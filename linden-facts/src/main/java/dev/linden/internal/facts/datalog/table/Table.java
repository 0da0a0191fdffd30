package dev.linden.internal.facts.datalog.table;

import dev.linden.internal.facts.datalog.memory.RowSet;
import dev.linden.internal.facts.datalog.memory.Rows;
import dev.linden.internal.facts.datalog.step.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The subgoals of a rule that is called with one choice of given arguments. */
public final class Table {

  /** How many tail calls an answer is worth. */
  private static final int VISITS_FOR_AN_ANSWER = 16;

  final Fixpoint fixpoint;
  private final int[] givenSlots;
  private final int[] soughtSlots;
  private final int subgoalSlot;
  private final List<Step> bodies = new ArrayList<>();
  private final RowSet calls;
  private final List<Subgoal> subgoals = new ArrayList<>();
  private long visits;
  private long answers;

  /**
   * @param subgoalSlot the register that tells a running body whose answers it finds
   */
  public Table(int[] givenSlots, int[] soughtSlots, int subgoalSlot, Fixpoint fixpoint) {
    this.givenSlots = givenSlots;
    this.soughtSlots = soughtSlots;
    this.subgoalSlot = subgoalSlot;
    this.fixpoint = fixpoint;
    this.calls = new RowSet(givenSlots.length, fixpoint.meter);
  }

  public void addBody(Step body) {
    bodies.add(body);
  }

  /** The step that ends each body. */
  public Step answering() {
    return new Step() {
      @Override
      public boolean run(@Nullable Object[] row) {
        Subgoal subgoal = current(row);
        if (subgoal.answer(row, soughtSlots)) {
          subgoal.table.answers++;
        }
        return true;
      }
    };
  }

  Subgoal current(@Nullable Object[] row) {
    return (Subgoal) Objects.requireNonNull(row[subgoalSlot]);
  }

  Subgoal subgoal(@Nullable Object[] row, int[] argumentSlots) {
    int index = calls.add(row, argumentSlots);
    if (index < 0) {
      return subgoals.get(~index);
    }
    Subgoal subgoal = new Subgoal(this, soughtSlots.length, fixpoint);
    subgoals.add(subgoal);
    start(subgoal, calls, index);
    return subgoal;
  }

  /**
   * Runs this rule for the sake of another subgoal, whose answers these would all become. That
   * keeps no answers for the nodes along the way, so the ancestors of one node cost one walk. But
   * walks that find little are better shared.
   *
   * @return false if the caller should make an ordinary call
   */
  boolean visit(Subgoal owner, @Nullable Object[] row, int[] argumentSlots) {
    Table counted = owner.table;
    if (counted.visits - owner.visits > VISITS_FOR_AN_ANSWER * (counted.answers + 1)) {
      return false;
    }
    RowSet visited = owner.visited(this, argumentSlots.length);
    int index = visited.add(row, argumentSlots);
    if (index >= 0) {
      owner.visits++;
      counted.visits++;
      start(owner, visited, index);
    }
    return true;
  }

  private void start(Subgoal subgoal, Rows arguments, int index) {
    fixpoint.schedule(
        row -> {
          arguments.load(index, row, givenSlots);
          row[subgoalSlot] = subgoal;
          for (Step body : bodies) {
            body.run(row);
          }
        });
  }
}
