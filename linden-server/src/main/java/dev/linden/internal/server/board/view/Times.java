package dev.linden.internal.server.board.view;

import dev.linden.internal.server.board.figure.Census;
import dev.linden.internal.server.board.figure.Reading;
import java.time.Duration;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/**
 * Cuts a span into the columns of a chart. They end on whole multiples of their length, so that the
 * past holds still.
 */
record Times(Census census, long step) {

  static final int COLUMNS = 40;

  Times(Census census, Duration span) {
    this(census, span.toMillis() / COLUMNS);
  }

  long end(int column) {
    long now = census.now().at();
    return column == COLUMNS - 1 ? now : (now / step - (COLUMNS - 2 - column)) * step;
  }

  List<Double> levels(ToLongFunction<Reading> figure) {
    return IntStream.range(0, COLUMNS)
        .mapToDouble(
            column ->
                end(column) < first()
                    ? Double.NaN
                    : (double) Math.max(0, Math.round(census.at(end(column), figure))))
        .boxed()
        .toList();
  }

  /** Totals fall when old work is forgotten, which is no negative rate. */
  List<Double> rates(ToLongFunction<Reading> total, int seconds) {
    return IntStream.range(0, COLUMNS)
        .mapToDouble(
            column -> {
              long end = end(column);
              long start = Math.max(end - step, first());
              double rise = census.at(end, total) - census.at(start, total);
              return end <= start ? Double.NaN : Math.max(0, rise) * seconds * 1000 / (end - start);
            })
        .boxed()
        .toList();
  }

  private long first() {
    return census.readings().get(0).at();
  }
}
