package dev.linden.internal.facts.datalog.table;

import dev.linden.internal.facts.datalog.memory.Meter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The work outstanding for rules that call each other. It is a queue, so depth costs no stack. */
public final class Fixpoint {

  private static final int TASK_BYTES = 48;

  final Meter meter;
  private final Deque<Consumer<@Nullable Object[]>> tasks = new ArrayDeque<>();
  private final List<Subgoal> open = new ArrayList<>();

  public Fixpoint(Meter meter) {
    this.meter = meter;
  }

  void schedule(Consumer<@Nullable Object[]> task) {
    meter.hold(TASK_BYTES);
    tasks.add(task);
  }

  void opened(Subgoal subgoal) {
    open.add(subgoal);
  }

  /** Works until every subgoal has all of its answers. */
  void reach(@Nullable Object[] row) {
    while (!tasks.isEmpty()) {
      meter.step();
      meter.release(TASK_BYTES);
      tasks.remove().accept(row);
    }
    open.forEach(Subgoal::complete);
    open.clear();
  }
}
