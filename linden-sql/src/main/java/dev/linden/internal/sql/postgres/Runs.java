package dev.linden.internal.sql.postgres;

import dev.linden.internal.store.Position;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs of positions that cover some tuples, and little else. */
final class Runs {

  /** Ids whose leading 48 bits, their time in milliseconds, differ by more are not neighbours. */
  private static final long NEAR_MILLIS = 10_000;

  private static final class Run {
    final Position first;
    Position last;

    Run(Position only) {
      first = only;
      last = only;
    }
  }

  private final List<Run> runs = new ArrayList<>();
  private final Map<Integer, Run> latestByPriority = new HashMap<>();

  /** Positions come in the order of their ids. */
  void add(Position position) {
    Run run = latestByPriority.get(position.priority());
    if (run != null && millis(position) - millis(run.last) <= NEAR_MILLIS) {
      run.last = position;
    } else {
      run = new Run(position);
      runs.add(run);
      latestByPriority.put(position.priority(), run);
    }
  }

  private static long millis(Position position) {
    return position.id().getMostSignificantBits() >>> 16;
  }

  Column firsts() {
    return Column.values(Element.BYTEA, runs, run -> Positions.encode(run.first));
  }

  Column lasts() {
    return Column.values(Element.BYTEA, runs, run -> Positions.encode(run.last));
  }
}
