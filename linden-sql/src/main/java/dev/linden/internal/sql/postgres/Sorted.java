package dev.linden.internal.sql.postgres;

import dev.linden.internal.store.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;

/** The rows of one kind from some units, in the order of their keys. */
final class Sorted<T> {

  private record Owned<T>(T row, int unit) {}

  private final List<Owned<T>> owned = new ArrayList<>();
  private final List<T> rows;
  private int firstRepeat = Integer.MAX_VALUE;

  Sorted(List<Unit> units, Function<Unit, List<T>> kind, Comparator<T> byKey) {
    for (int unit = 0; unit < units.size(); unit++) {
      for (T row : kind.apply(units.get(unit))) {
        owned.add(new Owned<>(row, unit));
      }
    }
    owned.sort((a, b) -> byKey.compare(a.row(), b.row()));
    rows = new ArrayList<>(owned.size());
    for (Owned<T> next : owned) {
      if (!rows.isEmpty() && byKey.compare(rows.get(rows.size() - 1), next.row()) == 0) {
        firstRepeat = Math.min(firstRepeat, next.unit());
      }
      rows.add(next.row());
    }
  }

  List<T> rows() {
    return rows;
  }

  /** The first unit that wants a key which is wanted already, or {@link Integer#MAX_VALUE}. */
  int firstRepeat() {
    return firstRepeat;
  }

  /** Each row's unit, counted from 1 as SQL does. */
  Column units() {
    return Column.ints(owned, row -> row.unit() + 1);
  }

  /** Whether each row's unit, counted from 0, passes a test. */
  Column unitsThat(IntPredicate test) {
    return Column.booleans(owned, row -> test.test(row.unit()));
  }
}
