package dev.linden.internal.server.board.page;

import dev.linden.Entry;
import dev.linden.Space;
import dev.linden.internal.server.board.view.Hidden;
import dev.linden.internal.server.board.view.Moment;
import dev.linden.internal.value.Text;
import dev.linden.programs.Programs;
import dev.linden.programs.Standing;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The source of the program that a tuple carries, and its place in it.
 *
 * @param doing what it waits for or is about to do; empty if it only computes
 */
record ProgramCard(
    String doing,
    int line,
    int column,
    List<Line> lines,
    boolean cut,
    List<Local> locals,
    String fuel,
    @Nullable Moment until) {
  private static final int LINES_EACH_SIDE = 100;
  private static final int LONGEST_PART = 400;

  /** On the line of its place, {@code from} is the text from that column on. */
  record Line(int number, String before, String from, boolean here) {}

  record Local(String name, String value) {}

  /** Null for any other tuple. */
  static @Nullable ProgramCard of(Space space, Entry entry) {
    return Programs.on(space).standing(entry).map(ProgramCard::of).orElse(null);
  }

  private static ProgramCard of(Standing standing) {
    List<String> source = standing.source().lines().toList();
    List<Line> lines =
        IntStream.rangeClosed(
                Math.max(1, standing.line() - LINES_EACH_SIDE),
                Math.min(source.size(), standing.line() + LINES_EACH_SIDE))
            .mapToObj(number -> line(number, source.get(number - 1), standing))
            .toList();
    return new ProgramCard(
        Hidden.escape(
            (Objects.toString(standing.effect(), "")
                    + " "
                    + Objects.toString(standing.argument(), ""))
                .strip()),
        standing.line(),
        standing.column(),
        lines,
        lines.size() < source.size(),
        standing.locals().entrySet().stream()
            .map(local -> new Local(shown(local.getKey()), shown(local.getValue())))
            .toList(),
        String.format(Locale.ROOT, "%,d", standing.fuel()),
        standing.until() == null ? null : Moment.of(standing.until()));
  }

  private static Line line(int number, String text, Standing standing) {
    if (number != standing.line()) {
      return new Line(number, shown(text), "", false);
    }
    int place = Math.min(text.length(), Math.max(0, standing.column() - 1));
    String before =
        place > LONGEST_PART
            ? "…" + text.substring(place - LONGEST_PART, place)
            : text.substring(0, place);
    return new Line(number, Hidden.escape(before), shown(text.substring(place)), true);
  }

  private static String shown(String text) {
    return Hidden.escape(Text.cut(text, LONGEST_PART));
  }

  boolean hasLocals() {
    return !locals.isEmpty();
  }
}
