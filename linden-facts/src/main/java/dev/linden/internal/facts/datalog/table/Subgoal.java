package dev.linden.internal.facts.datalog.table;

import dev.linden.internal.facts.datalog.memory.RowSet;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A rule with some of its arguments given: the answers so far, and who waits for more. */
final class Subgoal {

  private static final int BYTES = 96;

  /** A rule's body, stopped at a call: its registers then, and how many answers it has had. */
  private static final class Caller {
    final TableCall call;
    final @Nullable Object[] registers;
    int served;

    Caller(TableCall call, @Nullable Object[] registers) {
      this.call = call;
      this.registers = registers;
    }
  }

  final Table table;
  final RowSet answers;
  private final Fixpoint fixpoint;
  private final List<Caller> callers = new ArrayList<>(0);

  /** By table, the arguments of the tail calls that have been followed on its behalf. */
  private @Nullable IdentityHashMap<Table, RowSet> visited;

  long visits;
  private long callerBytes;
  private boolean scheduled;
  private boolean complete;

  Subgoal(Table table, int width, Fixpoint fixpoint) {
    this.table = table;
    this.fixpoint = fixpoint;
    this.answers = new RowSet(width, fixpoint.meter);
    fixpoint.meter.hold(BYTES);
    fixpoint.opened(this);
  }

  boolean isComplete() {
    return complete;
  }

  boolean answer(@Nullable Object[] row, int[] slots) {
    boolean isNew = answers.add(row, slots) >= 0;
    if (isNew) {
      wake();
    }
    return isNew;
  }

  void await(TableCall call, @Nullable Object[] registers) {
    long bytes = BYTES + 32L * registers.length;
    callerBytes += bytes;
    fixpoint.meter.hold(bytes);
    callers.add(new Caller(call, registers));
    wake();
  }

  RowSet visited(Table called, int width) {
    if (visited == null) {
      visited = new IdentityHashMap<>(1);
    }
    RowSet arguments = visited.get(called);
    if (arguments == null) {
      arguments = new RowSet(width, fixpoint.meter);
      visited.put(called, arguments);
    }
    return arguments;
  }

  private void wake() {
    if (!scheduled && !callers.isEmpty() && answers.size() > 0) {
      scheduled = true;
      fixpoint.schedule(this::serve);
    }
  }

  private void serve(@Nullable Object[] row) {
    scheduled = false;
    // Serving one caller may add both callers and answers.
    for (int i = 0; i < callers.size(); i++) {
      fixpoint.meter.step();
      Caller caller = callers.get(i);
      if (caller.served < answers.size()) {
        caller.call.restore(caller.registers, row);
        caller.call.pass(answers, caller.served, row);
        caller.served = answers.size();
      }
    }
  }

  void complete() {
    complete = true;
    callers.clear();
    fixpoint.meter.release(callerBytes);
    if (visited != null) {
      visited.values().forEach(RowSet::clear);
      visited = null;
    }
  }
}
