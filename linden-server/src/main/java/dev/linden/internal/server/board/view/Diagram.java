package dev.linden.internal.server.board.view;

import dev.linden.internal.server.board.figure.Stages;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Stages laid out from top to bottom: each kind in the row below all that lead to it. */
public record Diagram(int left, int width, int height, List<Box> boxes, List<Arrow> arrows) {

  private static final int WIDTH = 184;
  private static final int HEIGHT = 56;
  private static final int COLUMN = WIDTH + 28;
  private static final int ROW = HEIGHT + 52;
  private static final int ACROSS = 4;
  private static final int SIDE = 72;

  /** Where a kind is drawn. */
  public record Box(String kind, int x, int y) {}

  /**
   * A link, as an SVG path with its count at a point of it.
   *
   * @param back whether it leads to an earlier stage, or the same
   */
  public record Arrow(String path, int x, int y, String label, boolean back) {}

  /** A cycle is drawn from one of the {@code origins}, if it has one. */
  public static Diagram of(Map<Stages.Link, Long> links, Set<String> origins) {
    List<List<String>> rows = rows(links.keySet(), origins);
    int width = rows.stream().mapToInt(List::size).max().orElse(1) * COLUMN - (COLUMN - WIDTH);
    Map<String, Box> boxes = new LinkedHashMap<>();
    for (int row = 0; row < rows.size(); row++) {
      int x = (width - rows.get(row).size() * COLUMN + (COLUMN - WIDTH)) / 2;
      for (String kind : rows.get(row)) {
        boxes.put(kind, new Box(kind, x, 4 + row * ROW));
        x += COLUMN;
      }
    }
    List<Arrow> arrows = new ArrayList<>();
    links.forEach(
        (link, count) ->
            arrows.add(
                arrow(
                    Objects.requireNonNull(boxes.get(link.from())),
                    Objects.requireNonNull(boxes.get(link.to())),
                    Shown.rounded(count.doubleValue()),
                    width)));
    boolean allDown =
        links.keySet().stream()
            .allMatch(link -> row(rows, link.to()) == row(rows, link.from()) + 1);
    int side = allDown ? 4 : SIDE;
    return new Diagram(
        -side,
        width + 2 * side,
        rows.size() * ROW - (ROW - HEIGHT) + 8,
        List.copyOf(boxes.values()),
        arrows);
  }

  private static long row(List<List<String>> rows, String kind) {
    return rows.stream().takeWhile(row -> !row.contains(kind)).count();
  }

  private static List<List<String>> rows(Set<Stages.Link> links, Set<String> origins) {
    Set<String> led =
        links.stream()
            .filter(link -> !link.from().equals(link.to()))
            .map(Stages.Link::to)
            .collect(Collectors.toSet());
    Deque<String> order = new ArrayDeque<>();
    Set<String> visited = new HashSet<>();
    links.stream()
        .map(Stages.Link::from)
        .sorted(
            Comparator.comparingInt(
                kind -> !led.contains(kind) ? 0 : origins.contains(kind) ? 1 : 2))
        .forEach(kind -> visit(kind, links, visited, order));
    // In this order, a link to a kind that has its row already closes a cycle, and does not count.
    Map<String, Integer> depths = new HashMap<>();
    Map<Integer, List<String>> levels = new TreeMap<>();
    for (String kind : order) {
      int depth =
          links.stream()
              .filter(link -> link.to().equals(kind))
              .mapToInt(link -> depths.getOrDefault(link.from(), -1) + 1)
              .max()
              .orElse(0);
      depths.put(kind, depth);
      levels.computeIfAbsent(depth, unused -> new ArrayList<>()).add(0, kind);
    }
    List<List<String>> rows = new ArrayList<>();
    for (List<String> level : levels.values()) {
      for (int i = 0; i < level.size(); i += ACROSS) {
        rows.add(level.subList(i, Math.min(level.size(), i + ACROSS)));
      }
    }
    return rows;
  }

  private static void visit(
      String kind, Set<Stages.Link> links, Set<String> visited, Deque<String> order) {
    if (visited.add(kind)) {
      links.stream()
          .filter(link -> link.from().equals(kind))
          .forEach(link -> visit(link.to(), links, visited, order));
      order.addFirst(kind);
    }
  }

  private static Arrow arrow(Box from, Box to, String label, int width) {
    if (to.y - from.y == ROW) {
      int slant = Integer.signum(to.x - from.x) * 24;
      int x1 = from.x + WIDTH / 2 + slant;
      int x2 = to.x + WIDTH / 2 - slant;
      int middle = (from.y + HEIGHT + to.y) / 2;
      return curve(
          label, false, x1, from.y + HEIGHT, x1, middle + 4, x2, middle - 12, x2, to.y - 3);
    } else if (from.equals(to)) {
      int x = from.x + WIDTH - 16;
      return curve(
          label,
          true,
          x,
          from.y + HEIGHT,
          x,
          from.y + HEIGHT + 36,
          x + 56,
          from.y + HEIGHT - 8,
          x + 19,
          from.y + HEIGHT - 16);
    }
    // The others go round the side that is nearer to where they start.
    boolean right = from.x + to.x + WIDTH > width;
    int edge = right ? WIDTH : 0;
    int side = right ? width + SIDE - 8 : 8 - SIDE;
    return curve(
        label,
        to.y <= from.y,
        from.x + edge,
        from.y + HEIGHT / 2 + 6,
        side,
        from.y + HEIGHT / 2 + 6,
        side,
        to.y + HEIGHT / 2 - 6,
        to.x + edge + (right ? 3 : -3),
        to.y + HEIGHT / 2 - 6);
  }

  /** A cubic Bézier curve from the x and y of its four points. */
  private static Arrow curve(String label, boolean back, int... p) {
    return new Arrow(
        "M"
            + p[0]
            + " "
            + p[1]
            + "C"
            + Arrays.stream(p, 2, 8).mapToObj(Integer::toString).collect(Collectors.joining(" ")),
        (p[0] + 3 * p[2] + 3 * p[4] + p[6]) / 8,
        (p[1] + 3 * p[3] + 3 * p[5] + p[7]) / 8,
        label,
        back);
  }
}
