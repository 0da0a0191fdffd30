package dev.linden.internal.facts.governed;

import dev.linden.AccessException;
import dev.linden.Symbol;
import dev.linden.internal.facts.datalog.function.Accumulator;
import dev.linden.internal.facts.datalog.function.Aggregates;
import dev.linden.internal.facts.datalog.function.Arithmetic;
import dev.linden.internal.facts.datalog.function.Registry;
import dev.linden.internal.facts.source.Attribute;
import dev.linden.internal.facts.source.Cursor;
import dev.linden.internal.facts.source.Lookups;
import dev.linden.internal.facts.source.Source;
import dev.linden.internal.value.Order;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * All that an aggregate-only query runs on. A cell is the entities that agree in every attribute to
 * group by, and is kept as their number and the sum of one measure. Cells that are too small are
 * left out. A query can only choose among whole cells, so no combination of answers is of less than
 * one, and no single value is there for a fault to give away.
 */
final class Cells {
  static final Cells NONE = new Cells(Charter.USUAL, new TreeMap<>());

  private static final int MOST = 100_000;

  private record Total(long count, Number sum) {
    Total plus(Total other) {
      return new Total(count + other.count, Arithmetic.add(sum, other.sum));
    }
  }

  /** Its place in the list is its number. For each attribute to group by, it has all the values. */
  private record Cell(List<List<Object>> values, Total total) {}

  private final List<Symbol> by;
  private final List<Cell> cells;

  private Cells(Charter charter, SortedMap<List<List<Object>>, Total> all) {
    this.by = charter.by();
    this.cells =
        all.entrySet().stream()
            .filter(cell -> cell.getValue().count() >= charter.group())
            .map(cell -> new Cell(cell.getKey(), cell.getValue()))
            .toList();
  }

  /**
   * Of the entities that have a number for the measure; without one, of all that can be grouped.
   */
  static Cells of(Source source, Charter charter, @Nullable Symbol measure, Runnable check) {
    SortedMap<List<List<Object>>, Total> all = new TreeMap<>(Order::compare);
    Lookups lookups = new Lookups(source);
    LongSet counted = new LongOpenHashSet();
    for (Symbol name : measure == null ? charter.by() : List.of(measure)) {
      Attribute attribute = source.attribute(name);
      if (attribute == null || (measure != null && (attribute.many() || attribute.ref()))) {
        continue;
      }
      for (Cursor at = source.byEntity(attribute); at.next(); ) {
        check.run();
        long entity = at.entity();
        Object value = measure == null ? (Object) 0L : at.value();
        if (value instanceof Number number && (measure != null || counted.add(entity))) {
          all.merge(
              charter.by().stream().map(key -> values(lookups, entity, key)).toList(),
              new Total(1, number),
              Total::plus);
        }
        if (all.size() > MOST) {
          throw AccessException.forbidden(
              "the token's attributes to group by make over "
                  + MOST
                  + " cells: ask for a token with fewer");
        }
      }
    }
    return new Cells(charter, all);
  }

  /** A ref is given as its ident, if it has one. */
  private static List<Object> values(Lookups lookups, long entity, Symbol name) {
    List<Object> values = new ArrayList<>();
    Attribute attribute = lookups.source().attribute(name);
    if (attribute != null) {
      Cursor at = lookups.byEntity(attribute);
      for (boolean found = at.seekEntity(entity);
          found && at.entity() == entity;
          found = at.next()) {
        values.add(at.value());
      }
      if (attribute.ref()) {
        values.replaceAll(ref -> Objects.requireNonNullElse(lookups.ident((Long) ref), ref));
      }
    }
    return values;
  }

  /**
   * Under a further charter. It drops and joins whole cells, and its filter sees only them: cells
   * made afresh would differ from these by a few entities, which a subtraction would give away.
   */
  Cells narrowed(Charter charter, LongConsumer filtering) {
    long[] picked = charter.where().isEmpty() ? null : Sight.pick(charter, datoms(null), filtering);
    SortedMap<List<List<Object>>, Total> all = new TreeMap<>(Order::compare);
    for (int number = 0; number < cells.size(); number++) {
      Cell cell = cells.get(number);
      if (picked == null || Arrays.binarySearch(picked, number) >= 0) {
        all.merge(
            charter.by().stream().map(name -> cell.values().get(by.indexOf(name))).toList(),
            cell.total(),
            Total::plus);
      }
    }
    return new Cells(charter, all);
  }

  long entities() {
    return cells.stream().mapToLong(cell -> cell.total().count()).sum();
  }

  /** Each cell as one entity, whose value of the measure is only its own number. */
  List<List<Object>> datoms(@Nullable Symbol measure) {
    List<List<Object>> datoms = new ArrayList<>();
    for (long number = 0; number < cells.size(); number++) {
      for (int i = 0; i < by.size(); i++) {
        for (Object value : cells.get((int) number).values().get(i)) {
          datoms.add(List.of(number, by.get(i), value));
        }
      }
      if (measure != null) {
        datoms.add(List.of(number, measure, number));
      }
    }
    return datoms;
  }

  /** The standard functions, and aggregates that take the numbers of cells. */
  Registry registry() {
    return new Registry(
        Registry.STANDARD.operators(),
        Map.of(
            "count", aggregate(Total::count),
            "sum", aggregate(Total::sum),
            "avg", aggregate(total -> Arithmetic.divide(total.sum(), total.count()))));
  }

  private Aggregates.Aggregate aggregate(Function<Total, Object> figure) {
    return (count, meter) ->
        new Accumulator() {
          private Total total = new Total(0, 0L);

          @Override
          public void add(@Nullable Object number) {
            total =
                total.plus(cells.get(((Long) Objects.requireNonNull(number)).intValue()).total());
          }

          @Override
          public Object result() {
            return figure.apply(total);
          }
        };
  }
}
