package dev.linden.internal.facts.datalog.function;

import dev.linden.internal.facts.datalog.memory.Meter;
import dev.linden.internal.facts.datalog.memory.RowSet;
import dev.linden.internal.facts.datalog.memory.Rows;
import dev.linden.internal.facts.source.Size;
import dev.linden.internal.value.Order;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The aggregates. Each holds no more than its result needs. */
public final class Aggregates {

  /** Makes the accumulator of a group. */
  public interface Aggregate {

    /** The count is the number in {@code (max 3 ?x)}, or else 0. */
    Accumulator start(long count, Meter meter);
  }

  /** Those that take only a variable. */
  static final Map<String, Aggregate> PLAIN =
      Map.of(
          "count", (count, meter) -> new Count(),
          "sum", (count, meter) -> new Moments(false, moments -> moments.sum),
          "avg",
              (count, meter) ->
                  new Moments(false, moments -> Arithmetic.divide(moments.sum, moments.count)),
          "variance", (count, meter) -> new Moments(true, Moments::variance),
          "stddev",
              (count, meter) -> new Moments(true, moments -> Arithmetic.root(moments.variance())),
          "min", (count, meter) -> new Extreme(-1, meter),
          "max", (count, meter) -> new Extreme(1, meter),
          "count-distinct",
              (count, meter) -> new Kept(new RowSet(1, meter), rows -> (long) rows.size()),
          "distinct",
              (count, meter) ->
                  new Kept(new RowSet(1, meter), rows -> Arguments.set(rows.column())),
          "median", ofAll(Aggregates::median));

  /** Those that take a number first. */
  static final Map<String, Aggregate> COUNTED =
      Map.of(
          "min", (count, meter) -> new Extremes(count, Order::compare, meter),
          "max", (count, meter) -> new Extremes(count, (a, b) -> Order.compare(b, a), meter),
          "sample", (count, meter) -> new Kept(new RowSet(1, meter), rows -> sample(count, rows)),
          "rand",
              (count, meter) -> new Kept(new Rows(1, meter), rows -> random(count, rows, meter)));

  private Aggregates() {}

  static Aggregate ofAll(Function<List<@Nullable Object>, @Nullable Object> body) {
    return (count, meter) -> new Kept(new Rows(1, meter), rows -> body.apply(rows.column()));
  }

  /** Between two middle numbers it is their mean, which is whole if they are, as with {@code /}. */
  private static @Nullable Object median(List<@Nullable Object> values) {
    values.sort(Order::compare);
    Object upper = values.get(values.size() / 2);
    if (values.size() % 2 == 1) {
      return upper;
    }
    Number sum =
        Arithmetic.add(
            Arguments.number(values.get(values.size() / 2 - 1)), Arguments.number(upper));
    return Arithmetic.isWhole(sum) ? Arithmetic.quotient(sum, 2L) : Arithmetic.divide(sum, 2L);
  }

  private static List<?> sample(long count, Rows rows) {
    List<@Nullable Object> values = rows.column();
    Collections.shuffle(values, ThreadLocalRandom.current());
    return values.stream().limit(count).toList();
  }

  private static List<?> random(long count, Rows rows, Meter meter) {
    Arguments.length((double) count);
    meter.hold(Long.BYTES * count);
    return ThreadLocalRandom.current()
        .ints(count, 0, rows.size())
        .mapToObj(i -> rows.get(i, 0))
        .toList();
  }

  private static final class Count implements Accumulator {
    private long count;

    @Override
    public void add(@Nullable Object value) {
      count++;
    }

    @Override
    public Object result() {
      return count;
    }
  }

  private static final class Moments implements Accumulator {
    private final boolean needsSquares;
    private final Function<Moments, Number> result;
    private long count;
    private Number sum = 0L;
    private Number squares = 0L;

    Moments(boolean needsSquares, Function<Moments, Number> result) {
      this.needsSquares = needsSquares;
      this.result = result;
    }

    @Override
    public void add(@Nullable Object value) {
      Number number = Arguments.number(value);
      count++;
      sum = Arithmetic.add(sum, number);
      if (needsSquares) {
        squares = Arithmetic.add(squares, Arithmetic.multiply(number, number));
      }
    }

    Number variance() {
      Number spread =
          Arithmetic.subtract(Arithmetic.multiply(squares, count), Arithmetic.multiply(sum, sum));
      return Arithmetic.divide(spread, Arithmetic.multiply(count, count));
    }

    @Override
    public Object result() {
      return result.apply(this);
    }
  }

  private static final class Extreme implements Accumulator {
    private final int sign;
    private final Meter meter;
    private @Nullable Object best;

    Extreme(int sign, Meter meter) {
      this.sign = sign;
      this.meter = meter;
    }

    @Override
    public void add(@Nullable Object value) {
      if (value != null && (best == null || Order.compare(value, best) * sign > 0)) {
        meter.hold(Size.of(value) - Size.of(best));
        best = value;
      }
    }

    @Override
    public @Nullable Object result() {
      return best;
    }
  }

  private static final class Extremes implements Accumulator {
    private final long count;
    private final Comparator<Object> order;
    private final Meter meter;
    private final PriorityQueue<Object> worstFirst;

    Extremes(long count, Comparator<Object> order, Meter meter) {
      this.count = count;
      this.order = order;
      this.meter = meter;
      this.worstFirst = new PriorityQueue<>(1, order.reversed());
    }

    @Override
    public void add(@Nullable Object value) {
      if (value != null
          && (worstFirst.size() < count || order.compare(value, worstFirst.element()) < 0)) {
        meter.hold(Size.of(value));
        worstFirst.add(value);
        if (worstFirst.size() > count) {
          meter.release(Size.of(worstFirst.remove()));
        }
      }
    }

    @Override
    public Object result() {
      return worstFirst.stream().sorted(order).toList();
    }
  }

  private record Kept(Rows rows, Function<Rows, @Nullable Object> body) implements Accumulator {
    private static final int[] ONLY = {0};

    @Override
    public void add(@Nullable Object value) {
      rows.add(new Object[] {value}, ONLY);
    }

    @Override
    public @Nullable Object result() {
      return body.apply(rows);
    }
  }
}
