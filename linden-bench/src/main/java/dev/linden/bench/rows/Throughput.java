package dev.linden.bench.rows;

import static dev.linden.bench.arena.Target.atLeast;
import static dev.linden.bench.arena.Unit.JOBS_PER_SECOND;
import static dev.linden.bench.rows.Drains.JOBS;

import dev.linden.bench.arena.Arena;
import dev.linden.bench.arena.Child;
import dev.linden.bench.arena.Database;
import dev.linden.bench.arena.Measurement;
import dev.linden.bench.arena.Program;
import dev.linden.bench.arena.Run;
import dev.linden.bench.arena.Standings;
import dev.linden.bench.arena.Target;
import dev.linden.bench.peers.DbScheduler;
import dev.linden.bench.peers.Entrant;
import dev.linden.bench.peers.Graphile;
import dev.linden.bench.peers.JobRunr;
import dev.linden.bench.peers.PgBoss;
import dev.linden.bench.trial.Figures;
import java.util.List;
import java.util.stream.Stream;

/** Rows 1, 2, 3 and 9: no-op jobs, beside other queues. */
public final class Throughput {

  private static final int SINGLE_PUTS = 100_000;
  private static final int CALLERS = 32;

  /** An entrant with the jobs that it is given: fewer if it is slow. */
  private record Share(Entrant entrant, int jobs, boolean runsOnce) {
    Share(Entrant entrant, int jobs) {
      this(entrant, jobs, false);
    }

    Share once() {
      return new Share(entrant, jobs, true);
    }
  }

  private interface Work {
    Figures run(Run run, Program program, int jobs);
  }

  private Throughput() {}

  public static List<Measurement> drain(Arena arena) {
    Work work =
        (run, program, jobs) -> {
          Child putter = run.start(program);
          Child worker = run.start(program);
          boolean fewer = jobs < arena.scaled(JOBS);
          return Drains.coldThenWarm(
              jobs, () -> Drains.rate(run::postgres, putter, worker, jobs, fewer));
        };
    Standings standings =
        contest(
            arena,
            work,
            new Share(Entrant.LINDEN, JOBS),
            new Share(Graphile.QUEUE_2000, JOBS),
            new Share(Graphile.QUEUE_5000, JOBS),
            new Share(Graphile.QUEUE_20000, JOBS),
            new Share(Graphile.DEFAULTS, 2_000).once(),
            new Share(PgBoss.BATCHES, 60_000),
            new Share(PgBoss.DEFAULTS, 2).once(),
            new Share(DbScheduler.TUNED, 30_000).once(),
            new Share(DbScheduler.DEFAULTS, 3_000).once());
    return coldAndWarm(standings, "", "drain 400,000 no-op jobs", atLeast(2));
  }

  public static List<Measurement> put(Arena arena) {
    Work work =
        (run, program, jobs) -> {
          Child putter = run.start(program);
          return Drains.coldThenWarm(jobs, () -> putRate(run, putter, jobs));
        };
    Standings standings =
        contest(
            arena,
            work,
            new Share(Entrant.LINDEN, JOBS),
            new Share(Graphile.DEFAULTS, JOBS),
            new Share(PgBoss.DEFAULTS, 60_000),
            new Share(DbScheduler.TUNED, JOBS));
    return coldAndWarm(
        standings, Graphile.DEFAULTS.name(), "put 400,000 jobs in batches of 1,000", atLeast(3));
  }

  public static List<Measurement> singlePuts(Arena arena) {
    Work work =
        (run, program, jobs) -> {
          try (Database database = run.postgres()) {
            return run.start(program)
                .askAt(database, "singles", jobs, CALLERS)
                .with("jobs", (long) jobs);
          }
        };
    Standings standings =
        contest(
            arena,
            work,
            new Share(Entrant.LINDEN, SINGLE_PUTS),
            new Share(DbScheduler.TUNED, SINGLE_PUTS),
            new Share(PgBoss.BATCHES, 30_000),
            new Share(Graphile.DELAYED_FETCH, 15_000),
            new Share(Graphile.DEFAULTS, 4_000).once());
    return List.of(
        standings.againstBest(
            "single puts from 32 threads, while workers drain",
            "rate",
            JOBS_PER_SECOND,
            atLeast(2)));
  }

  public static List<Measurement> drainSqlite(Arena arena) {
    Work work =
        (run, program, jobs) -> {
          boolean fewer = jobs < arena.scaled(JOBS);
          double rate =
              Drains.rate(run::sqlite, run.start(program), run.start(program), jobs, fewer);
          return Figures.of("jobs", (long) jobs).with("rate", rate);
        };
    Standings standings =
        contest(
            arena,
            work,
            new Share(Entrant.LINDEN, JOBS),
            new Share(DbScheduler.TUNED, 50_000),
            new Share(DbScheduler.DEFAULTS, 2_000).once(),
            new Share(JobRunr.TUNED, 5_000).once(),
            new Share(JobRunr.DEFAULTS, 500).once());
    return List.of(
        standings.againstBest("drain no-op jobs on SQLite", "rate", JOBS_PER_SECOND, atLeast(10)));
  }

  private static double putRate(Run run, Child putter, int jobs) {
    try (Database database = run.postgres()) {
      double rate = putter.askAt(database, "put", jobs).number("rate");
      putter.askAt(database, "expect", jobs);
      return rate;
    }
  }

  private static Standings contest(Arena arena, Work work, Share... shares) {
    return arena.contest(
        Stream.of(shares)
            .map(
                share ->
                    share
                        .entrant
                        .doing(
                            (run, program) ->
                                work.run(run, program, Math.max(2, arena.scaled(share.jobs))))
                        .onceIf(share.runsOnce))
            .toList());
  }

  private static List<Measurement> coldAndWarm(
      Standings standings, String peer, String work, Target target) {
    return List.of(
        standings.against(peer, work, "cold", JOBS_PER_SECOND, target),
        standings.against(peer, work + ", in a warm process", "warm", JOBS_PER_SECOND, target));
  }
}
