package dev.linden.internal.server.board.page;

import dev.linden.Symbol;
import dev.linden.internal.desk.Desk;
import dev.linden.internal.desk.Heading;
import dev.linden.internal.desk.Notation;
import dev.linden.internal.desk.Question;
import dev.linden.internal.server.board.view.Hidden;
import dev.linden.internal.value.Text;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The rows of an answer, for a table. */
record Grid(
    List<Cell> columns,
    List<Line> rows,
    boolean more,
    String took,
    String basis,
    List<String> notes) {
  private static final int LONGEST_CELL = 400;
  private static final int MOST_COLUMNS = 40;

  record Line(List<Cell> cells) {}

  /** Its {@code look} is a class: for a number, for text, or for any other value, as EDN. */
  record Cell(String text, String look) {

    static Cell of(@Nullable Object value) {
      return new Cell(Hidden.escape(Text.cut(Notation.text(value), LONGEST_CELL)), look(value));
    }

    private static String look(@Nullable Object value) {
      if (value instanceof Number) {
        return "n";
      } else if (value instanceof String) {
        return "text";
      }
      return value instanceof Instant || value instanceof Symbol ? "edn word" : "edn";
    }
  }

  static Grid of(Desk desk, Question question, Runnable check) {
    long start = System.nanoTime();
    List<Line> rows = new ArrayList<>();
    Heading heading =
        desk.query(
            question,
            row -> rows.add(new Line(row.stream().limit(MOST_COLUMNS).map(Cell::of).toList())),
            check);
    List<Cell> columns = new ArrayList<>();
    for (String column : heading.columns().stream().limit(MOST_COLUMNS).toList()) {
      int place = columns.size();
      boolean numeric = rows.stream().allMatch(row -> row.cells().get(place).look().equals("n"));
      columns.add(new Cell(Cell.of(column).text(), numeric ? "n" : "text"));
    }
    return new Grid(
        columns,
        rows,
        heading.more(),
        Math.max(1, TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start)) + " ms",
        heading.t().entrySet().stream()
            .map(seen -> seen.getKey() + " at transaction " + seen.getValue())
            .collect(Collectors.joining(", ")),
        heading.notes().stream().map(Hidden::escape).toList());
  }

  boolean any() {
    return !rows.isEmpty();
  }

  String count() {
    return (more ? "The first " : "") + rows.size() + (rows.size() == 1 ? " row" : " rows");
  }
}
