package dev.linden.internal.facts.datalog.step;

import dev.linden.internal.facts.datalog.function.Accumulator;
import dev.linden.internal.facts.datalog.memory.Meter;
import dev.linden.internal.facts.datalog.memory.RowSet;
import dev.linden.internal.facts.edn.Form;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Aggregates the rows that agree in some registers, and at the end passes on one for each group.
 */
public final class Grouping extends Step {

  /** One aggregate: the register that it reads, and the one that its result goes to. */
  public record Column(Form form, int from, int to, Supplier<Accumulator> accumulators) {}

  private static final int ACCUMULATOR_BYTES = 64;

  private final int[] keySlots;
  private final Column[] columns;
  private final Meter meter;
  private final RowSet groups;
  private final List<Accumulator[]> accumulators = new ArrayList<>();

  public Grouping(int[] keySlots, List<Column> columns, Meter meter) {
    this.keySlots = keySlots;
    this.columns = columns.toArray(Column[]::new);
    this.meter = meter;
    this.groups = new RowSet(keySlots.length, meter);
  }

  @Override
  public boolean run(@Nullable Object[] row) {
    int added = keySlots.length == 0 && groups.size() > 0 ? ~0 : groups.add(row, keySlots);
    Accumulator[] group = added < 0 ? accumulators.get(~added) : open();
    for (int i = 0; i < columns.length; i++) {
      try {
        group[i].add(row[columns[i].from]);
      } catch (IllegalArgumentException e) {
        throw columns[i].form.error(columns[i].form + " failed: " + e.getMessage());
      }
    }
    return true;
  }

  private Accumulator[] open() {
    meter.hold((long) ACCUMULATOR_BYTES * columns.length);
    Accumulator[] group = new Accumulator[columns.length];
    Arrays.setAll(group, i -> columns[i].accumulators.get());
    accumulators.add(group);
    return group;
  }

  @Override
  public void finish(@Nullable Object[] row) {
    boolean wanted = true;
    for (int index = 0; wanted && index < groups.size(); index++) {
      meter.step();
      groups.load(index, row, keySlots);
      for (int i = 0; i < columns.length; i++) {
        row[columns[i].to] = columns[i].form.blame(accumulators.get(index)[i]::result);
      }
      wanted = next.run(row);
    }
    next.finish(row);
  }
}
