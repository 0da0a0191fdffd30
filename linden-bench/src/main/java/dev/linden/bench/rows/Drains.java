package dev.linden.bench.rows;

import dev.linden.bench.arena.Child;
import dev.linden.bench.arena.Database;
import dev.linden.bench.trial.Figures;
import java.util.function.Supplier;

/** A backlog that one process puts and another drains. */
final class Drains {

  static final int JOBS = 400_000;

  private Drains() {}

  /**
   * The rate in a new database. One who is given fewer jobs than the others is timed from its first
   * job, so that its start does not weigh more than theirs.
   */
  static double rate(
      Supplier<Database> databases, Child putter, Child worker, int count, boolean fewer) {
    try (Database database = databases.get()) {
      putter.askAt(database, "put", count);
      return worker.askAt(database, "drain", count).number(fewer ? "rateUnderWay" : "rate");
    }
  }

  /** The same work twice in the same processes: the first time is the warm-up of the second. */
  static Figures coldThenWarm(int count, Supplier<Double> rate) {
    return Figures.of("jobs", (long) count).with("cold", rate.get()).with("warm", rate.get());
  }
}
