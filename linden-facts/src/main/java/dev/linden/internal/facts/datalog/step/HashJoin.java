package dev.linden.internal.facts.datalog.step;

import dev.linden.internal.facts.datalog.memory.Meter;
import dev.linden.internal.facts.datalog.memory.RowSet;
import dev.linden.internal.facts.datalog.memory.Rows;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Passes on those of some rows in memory that agree with the registers. */
public final class HashJoin extends Step {

  private final Function<@Nullable Object[], Rows> source;
  private final int[] keyColumns;
  private final int[] keySlots;
  private final Target[] targets;
  private final Meter meter;
  private final RowSet keys;
  private @Nullable Rows rows;

  /**
   * For each key its first row, and for each row the next with that key. 0 is none, 1 the first.
   */
  private int[] first = {};

  private int[] following = {};

  /**
   * @param source is asked once, when the first row arrives
   * @param keyColumns those that are known beforehand, in the registers {@code keySlots}
   */
  public HashJoin(
      Function<@Nullable Object[], Rows> source,
      int[] keyColumns,
      int[] keySlots,
      Target[] targets,
      Meter meter) {
    this.source = source;
    this.keyColumns = keyColumns;
    this.keySlots = keySlots;
    this.targets = targets;
    this.meter = meter;
    this.keys = new RowSet(keyColumns.length, meter);
  }

  @Override
  public boolean run(@Nullable Object[] row) {
    if (rows == null) {
      rows = indexed(source.apply(row));
    }
    int key = keys.find(row, keySlots);
    for (int at = key < 0 ? 0 : first[key]; at > 0; at = following[at - 1]) {
      meter.step();
      if (Target.acceptAll(targets, rows, at - 1, row) && !next.run(row)) {
        return false;
      }
    }
    return true;
  }

  private Rows indexed(Rows all) {
    meter.hold(2L * Integer.BYTES * all.size());
    first = new int[all.size()];
    following = new int[all.size()];
    @Nullable Object[] row = new Object[all.width()];
    int[] slots = Rows.slots(all.width());
    for (int index = all.size() - 1; index >= 0; index--) {
      meter.step();
      all.load(index, row, slots);
      int added = keys.add(row, keyColumns);
      int key = added < 0 ? ~added : added;
      following[index] = first[key];
      first[key] = index + 1;
    }
    return all;
  }
}
