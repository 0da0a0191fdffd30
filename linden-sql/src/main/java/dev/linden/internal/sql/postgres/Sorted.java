package dev.linden.internal.sql.postgres;

import dev.linden.internal.store.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;

/** The rows of one kind from some units, in the order of their keys. */
final class Sorted<T> {

  private record Owned<T>(T row, int unit) {}

  private final Comparator<T> byKey;
  private final List<Owned<T>> owned = new ArrayList<>();
  private boolean inOrder = true;
  private int firstRepeat = Integer.MAX_VALUE;

  Sorted(List<Unit> units, Function<Unit, List<T>> kind, Comparator<T> byKey) {
    this.byKey = byKey;
    for (int unit = 0; unit < units.size(); unit++) {
      int owner = unit;
      kind.apply(units.get(unit)).forEach(row -> add(row, owner));
    }
    if (!inOrder) {
      sort();
    }
  }

  private void add(T row, int unit) {
    inOrder &= owned.isEmpty() || byKey.compare(owned.get(owned.size() - 1).row, row) < 0;
    owned.add(new Owned<>(row, unit));
  }

  private void sort() {
    owned.sort((a, b) -> byKey.compare(a.row, b.row));
    for (int i = 1; i < owned.size(); i++) {
      if (byKey.compare(owned.get(i - 1).row, owned.get(i).row) == 0) {
        firstRepeat = Math.min(firstRepeat, owned.get(i).unit);
      }
    }
  }

  int size() {
    return owned.size();
  }

  /** Gives each row, with its unit counted from 0. */
  void forEach(ObjIntConsumer<T> action) {
    owned.forEach(next -> action.accept(next.row, next.unit));
  }

  /** The first unit that wants a key which is wanted already, or {@link Integer#MAX_VALUE}. */
  int firstRepeat() {
    return firstRepeat;
  }
}
