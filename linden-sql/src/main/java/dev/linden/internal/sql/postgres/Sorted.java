package dev.linden.internal.sql.postgres;

import dev.linden.internal.store.Unit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;

/** The rows of one kind from some units, in the order of their keys. */
final class Sorted<T> {

  private final Comparator<T> byKey;
  private List<T> rows = new ArrayList<>();
  private int[] owners = {};
  private boolean inOrder = true;
  private int firstRepeat = Integer.MAX_VALUE;

  Sorted(List<Unit> units, Function<Unit, List<T>> kind, Comparator<T> byKey) {
    this.byKey = byKey;
    for (int unit = 0; unit < units.size(); unit++) {
      int from = rows.size();
      kind.apply(units.get(unit)).forEach(this::add);
      if (owners.length < rows.size()) {
        owners = Arrays.copyOf(owners, 2 * rows.size());
      }
      Arrays.fill(owners, from, rows.size(), unit);
    }
    if (!inOrder) {
      sort();
    }
  }

  private void add(T row) {
    inOrder &= rows.isEmpty() || byKey.compare(rows.get(rows.size() - 1), row) < 0;
    rows.add(row);
  }

  private void sort() {
    List<Integer> order =
        IntStream.range(0, rows.size())
            .boxed()
            .sorted(Comparator.comparing(rows::get, byKey))
            .toList();
    int[] given = owners;
    owners = order.stream().mapToInt(place -> given[place]).toArray();
    rows = order.stream().map(rows::get).toList();
    for (int i = 1; i < rows.size(); i++) {
      if (byKey.compare(rows.get(i - 1), rows.get(i)) == 0) {
        firstRepeat = Math.min(firstRepeat, owners[i]);
      }
    }
  }

  int size() {
    return rows.size();
  }

  /** Gives each row, with its unit counted from 0. */
  void forEach(ObjIntConsumer<T> action) {
    for (int i = 0; i < rows.size(); i++) {
      action.accept(rows.get(i), owners[i]);
    }
  }

  /** The first unit that wants a key which is wanted already, or {@link Integer#MAX_VALUE}. */
  int firstRepeat() {
    return firstRepeat;
  }
}
