package dev.linden.internal.facts.datalog.plan;

import dev.linden.internal.facts.datalog.memory.Rows;
import dev.linden.internal.facts.datalog.syntax.Find;
import java.util.AbstractList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A query's rows, seen as lists. */
public final class Result {

  private final Find find;
  private final Rows rows;

  Result(Find find, Rows rows) {
    this.find = find;
    this.rows = rows;
  }

  public List<List<@Nullable Object>> rows() {
    return new View<>(rows.size(), Row::new);
  }

  /** The rows in the shape that {@code :find} asks for. */
  public @Nullable Object value() {
    return switch (find.shape()) {
      case RELATION -> new View<>(rows.size(), this::keyed);
      case COLLECTION -> new View<@Nullable Object>(rows.size(), row -> rows.get(row, 0));
      case TUPLE -> rows.size() == 0 ? null : keyed(0);
      case SCALAR -> rows.size() == 0 ? null : rows.get(0, 0);
    };
  }

  private Object keyed(int row) {
    if (find.keys().isEmpty()) {
      return new Row(row);
    }
    Map<Object, @Nullable Object> map = new LinkedHashMap<>();
    for (int column = 0; column < rows.width(); column++) {
      map.put(find.keys().get(column), rows.get(row, column));
    }
    return Collections.unmodifiableMap(map);
  }

  private final class Row extends AbstractList<@Nullable Object> implements RandomAccess {
    private final int row;

    Row(int row) {
      this.row = row;
    }

    @Override
    public @Nullable Object get(int column) {
      return rows.get(row, Objects.checkIndex(column, rows.width()));
    }

    @Override
    public int size() {
      return rows.width();
    }
  }

  private static final class View<T extends @Nullable Object> extends AbstractList<T>
      implements RandomAccess {
    private final int size;
    private final IntFunction<T> items;

    View(int size, IntFunction<T> items) {
      this.size = size;
      this.items = items;
    }

    @Override
    public T get(int index) {
      return items.apply(Objects.checkIndex(index, size));
    }

    @Override
    public int size() {
      return size;
    }
  }
}
