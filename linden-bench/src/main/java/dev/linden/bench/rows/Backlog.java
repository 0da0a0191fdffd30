package dev.linden.bench.rows;

import static dev.linden.bench.arena.Target.atLeast;
import static dev.linden.bench.arena.Unit.JOBS_PER_SECOND;

import dev.linden.bench.arena.Arena;
import dev.linden.bench.arena.Child;
import dev.linden.bench.arena.Contender;
import dev.linden.bench.arena.Measurement;
import dev.linden.bench.arena.Program;
import dev.linden.bench.arena.Run;
import dev.linden.bench.arena.Standings;
import dev.linden.bench.peers.Entrant;
import dev.linden.bench.trial.Figures;
import java.util.List;

/** Row 10: a backlog far larger than the heap, beside that of row 1. */
public final class Backlog {

  private static final String LARGE = Contender.LINDEN + ", 5,000,000 in 256 MB";
  private static final String USUAL = Contender.LINDEN + ", 400,000";
  private static final Program PROGRAM = Entrant.LINDEN.program();

  private Backlog() {}

  public static List<Measurement> drainInSmallHeap(Arena arena) {
    Standings standings =
        arena.contest(
            List.of(
                new Contender(LARGE, run -> large(run, arena.scaled(5_000_000))),
                new Contender(USUAL, run -> usual(run, arena.scaled(Drains.JOBS)))));
    return List.of(
        compare(standings, "", "cold"), compare(standings, ", against a warm process", "warm"));
  }

  private static Measurement compare(Standings standings, String label, String yardstick) {
    return new Measurement(
        "drain 5,000,000 in a 256 MB heap" + label,
        JOBS_PER_SECOND,
        atLeast(0.7),
        standings.side(LARGE, "rate"),
        standings.side(USUAL, yardstick));
  }

  private static Figures large(Run run, int count) {
    Child worker = run.start(PROGRAM.with("-Xmx256m"));
    return Figures.of("rate", Drains.rate(run::postgres, run.start(PROGRAM), worker, count, false));
  }

  private static Figures usual(Run run, int count) {
    Child putter = run.start(PROGRAM);
    Child worker = run.start(PROGRAM);
    return Drains.coldThenWarm(
        count, () -> Drains.rate(run::postgres, putter, worker, count, false));
  }
}
