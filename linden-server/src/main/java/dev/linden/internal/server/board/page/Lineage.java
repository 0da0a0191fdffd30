package dev.linden.internal.server.board.page;

import dev.linden.Entry;
import dev.linden.Space;
import dev.linden.State;
import dev.linden.internal.server.board.view.Row;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.UUID;

/**
 * What a tuple came of, and what came of it: the nearest of them that the viewer may see.
 *
 * @param relatives the ancestors, the tuple and its descendants, as an outline
 * @param earlier whether the first of them has a cause that is not shown
 * @param later whether some descendants are not shown
 */
record Lineage(List<Relative> relatives, boolean earlier, boolean later) {

  private static final int ANCESTORS = 10;
  private static final int DESCENDANTS = 25;
  private static final int DEEPEST = 6;

  /** The {@code depth} is 0 until the outline first branches. */
  record Relative(Row row, int depth, boolean self) {}

  static Lineage of(Space space, Entry entry) {
    List<Relative> relatives = new ArrayList<>(List.of(relative(entry, 0, true)));
    UUID cause = entry.cause();
    while (cause != null && relatives.size() <= ANCESTORS) {
      Entry ancestor = space.find(cause).orElse(null);
      if (ancestor == null) {
        break;
      }
      relatives.add(0, relative(ancestor, 0, false));
      cause = ancestor.cause();
    }
    Deque<Sought> sought = new ArrayDeque<>();
    addChildren(space, entry, 0, sought);
    boolean unseen = false;
    for (int finds = 0; finds < DESCENDANTS && !sought.isEmpty(); finds++) {
      Sought next = sought.pop();
      Entry descendant = space.find(next.id).orElse(null);
      if (descendant == null) {
        unseen = true;
      } else {
        relatives.add(relative(descendant, next.depth, false));
        addChildren(space, descendant, next.depth, sought);
      }
    }
    return new Lineage(relatives, cause != null, unseen || !sought.isEmpty());
  }

  boolean alone() {
    return relatives.size() == 1 && !earlier && !later;
  }

  private record Sought(UUID id, int depth) {}

  private static void addChildren(Space space, Entry parent, int depth, Deque<Sought> sought) {
    if (parent.state() != State.DONE) {
      return;
    }
    List<UUID> children =
        space.audit(parent.id()).stream()
            .flatMap(step -> step.produced().stream())
            .limit(DESCENDANTS + 1)
            .toList();
    int below = depth > 0 || children.size() > 1 ? Math.min(DEEPEST, depth + 1) : 0;
    for (int i = children.size() - 1; i >= 0; i--) {
      sought.push(new Sought(children.get(i), below));
    }
  }

  private static Relative relative(Entry entry, int depth, boolean self) {
    return new Relative(Row.of(entry), depth, self);
  }
}
