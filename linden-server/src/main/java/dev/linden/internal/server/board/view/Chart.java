package dev.linden.internal.server.board.view;

import dev.linden.internal.server.board.figure.Census;
import dev.linden.internal.server.board.figure.Reading;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A chart over time, drawn in a box of 600 by 100 that the page stretches.
 *
 * @param ticks the labels of the value axis, from the top
 * @param columns one for each stretch of time, with what it says when pointed at
 */
public record Chart(
    String title, String unit, List<Series> series, List<String> ticks, List<Column> columns) {

  private static final int WIDTH = 600;
  private static final int HEIGHT = 100;
  private static final int COLUMNS = Times.COLUMNS;

  /**
   * One figure over time.
   *
   * @param latest its value in the last column
   * @param line an SVG path, or empty; so is {@code fill}
   */
  public record Series(String name, String latest, String line, String fill) {}

  /** A strip of the box. */
  public record Column(int x, int width, String text) {}

  /** A figure for each column; NaN before the readings begin. */
  private record Values(String name, List<Double> values, boolean bars) {}

  public static Chart depth(Census census, Duration span) {
    Times times = new Times(census, span);
    return draw(
        "Depth",
        "in tuples",
        times,
        new Values("unfinished", times.levels(Reading::open), false),
        new Values("dead", times.levels(Reading::dead), false));
  }

  public static Chart throughput(Census census, Duration span) {
    Times times = new Times(census, span);
    boolean busy =
        times.rates(Reading::total, 1).stream().anyMatch(rate -> rate >= 1)
            || times.rates(Reading::finished, 1).stream().anyMatch(rate -> rate >= 1);
    int seconds = busy ? 1 : 60;
    return draw(
        "Throughput",
        busy ? "per second" : "per minute",
        times,
        new Values("finished", times.rates(Reading::finished, seconds), true),
        new Values("put", times.rates(Reading::total, seconds), false));
  }

  private static Chart draw(String title, String unit, Times times, Values... all) {
    double top =
        top(
            Stream.of(all)
                .flatMap(one -> one.values.stream())
                .mapToDouble(Double::doubleValue)
                .filter(Double::isFinite)
                .max()
                .orElse(0));
    List<Column> columns = new ArrayList<>();
    for (int i = 0; i < COLUMNS; i++) {
      Duration ago = Duration.ofMillis(times.end(COLUMNS - 1) - times.end(i));
      StringJoiner text =
          new StringJoiner(
              ", ", ago.toSeconds() == 0 ? "Now: " : Shown.duration(ago) + " ago: ", "");
      for (Values one : all) {
        text.add(label(one.values.get(i)) + " " + one.name);
      }
      columns.add(new Column(i * WIDTH / COLUMNS, WIDTH / COLUMNS, text.toString()));
    }
    return new Chart(
        title,
        unit,
        Stream.of(all).map(one -> series(one, top)).toList(),
        List.of(Shown.rounded(top), Shown.rounded(top / 2), "0"),
        columns);
  }

  private static String label(double value) {
    return Double.isNaN(value) ? "–" : Shown.rounded(value);
  }

  /** A round number at or above the peak, whose half is whole. */
  private static double top(double peak) {
    double power = Math.pow(10, Math.floor(Math.log10(Math.max(2, peak))));
    return IntStream.of(12, 16, 20, 30, 40, 60, 80, 100)
        .mapToDouble(tenths -> tenths * power / 10)
        .filter(top -> top >= peak && top % 2 == 0)
        .findFirst()
        .orElse(peak);
  }

  private static Series series(Values one, double top) {
    StringBuilder path = new StringBuilder();
    int width = WIDTH / COLUMNS;
    for (int i = 0; i < COLUMNS; i++) {
      double y = HEIGHT - HEIGHT * one.values.get(i) / top;
      if (Double.isNaN(y)) {
        continue;
      }
      if (one.bars) {
        path.append(
            String.format(
                Locale.ROOT, "M%d %dV%.1fh%dV%dz", i * width + 2, HEIGHT, y, width - 4, HEIGHT));
      } else {
        path.append(path.isEmpty() ? String.format(Locale.ROOT, "M%d %.1f", i * width, y) : "");
        path.append(String.format(Locale.ROOT, "L%d %.1f", i * width + width / 2, y));
      }
    }
    String latest = label(one.values.get(COLUMNS - 1));
    if (one.bars || path.isEmpty()) {
      return new Series(one.name, latest, "", path.toString());
    }
    long unknown = one.values.stream().filter(value -> value.isNaN()).count();
    String line = path + "H" + WIDTH;
    return new Series(one.name, latest, line, line + "V" + HEIGHT + "H" + unknown * width + "z");
  }
}
