package dev.linden.bench.rows;

import static dev.linden.bench.arena.Target.atLeast;
import static dev.linden.bench.arena.Unit.JOBS_PER_SECOND;

import dev.linden.bench.arena.Arena;
import dev.linden.bench.arena.Child;
import dev.linden.bench.arena.Contender;
import dev.linden.bench.arena.Database;
import dev.linden.bench.arena.Measurement;
import dev.linden.bench.arena.Program;
import dev.linden.bench.arena.Run;
import dev.linden.bench.arena.Side;
import dev.linden.bench.arena.Standings;
import dev.linden.bench.peers.Entrant;
import dev.linden.bench.trial.Crowd;
import dev.linden.bench.trial.Figures;
import dev.linden.bench.trial.Loads;
import dev.linden.bench.trial.Tally;
import java.util.Base64;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** Row 6: eight nodes on one backlog, beside one. All are warm, and start together. */
public record Crowding(String name, int processes, int nodesEach) {

  private static final Crowding ONE = new Crowding("one node", 1, 1);
  private static final Crowding TOGETHER = new Crowding("8 nodes in one JVM", 1, 8);
  private static final Crowding APART = new Crowding("8 processes", 8, 1);

  private static final int WARM_UP_EACH = 100_000;
  private static final long POLL_NANOS = 20_000_000;

  public static List<Measurement> eightNodes(Arena arena) {
    Standings standings =
        arena.contest(
            Stream.of(ONE, TOGETHER, APART)
                .map(crowd -> new Contender(crowd.contender(), run -> crowd.measure(arena, run)))
                .toList());
    return List.of(TOGETHER.againstOne(standings), APART.againstOne(standings));
  }

  private String contender() {
    return Contender.LINDEN + ", " + name;
  }

  private Measurement againstOne(Standings standings) {
    Measurement measurement =
        new Measurement(
            "drain one kind on " + name,
            JOBS_PER_SECOND,
            atLeast(0.7),
            standings.side(contender(), "rate"),
            standings.side(ONE.contender(), "rate"));
    Optional<Side> lost = standings.side(contender(), "claimsLost");
    lost.ifPresent(side -> measurement.withUnder("claimsLost", side.median(), 0.05));
    return measurement;
  }

  private Figures measure(Arena arena, Run run) {
    Child putter = run.start(Entrant.LINDEN.program());
    List<Child> crowd =
        Stream.generate(() -> run.start(Program.java(Crowd.class))).limit(processes).toList();
    drain(run, putter, crowd, arena.scaled(Math.max(Drains.JOBS, processes * WARM_UP_EACH)));
    return drain(run, putter, crowd, arena.scaled(Drains.JOBS));
  }

  private Figures drain(Run run, Child putter, List<Child> crowd, int count) {
    try (Database database = run.postgres()) {
      putter.askAt(database, "put", count);
      askAll(crowd, "open", database.url(), nodesEach, count);
      long start = System.nanoTime();
      askAll(crowd, "work");
      while (sum(askAll(crowd, "progress"), "runs") < count) {
        LockSupport.parkNanos(POLL_NANOS);
      }
      askAll(crowd, "finish");
      double rate = Loads.rate(count, start);
      List<Figures> ends = askAll(crowd, "close");
      expectOnce(ends, count);
      putter.askAt(database, "expect", 0);
      long lost = sum(ends, "lost");
      return Figures.of("rate", rate)
          .with("claimsLost", (double) lost / (double) (lost + sum(ends, "won")))
          .with("compilerMillis", sum(ends, "compilerMillis"));
    }
  }

  private static void expectOnce(List<Figures> ends, int count) {
    BitSet jobs = new BitSet();
    ends.forEach(end -> jobs.or(BitSet.valueOf(Base64.getDecoder().decode(end.text("jobs")))));
    Tally.expectOnce(count, jobs, sum(ends, "runs"));
    if (sum(ends, "won") < count) {
      throw new IllegalStateException("some claims went past the counter");
    }
  }

  private static List<Figures> askAll(List<Child> crowd, String task, Object... args) {
    crowd.forEach(child -> child.tell(task, args));
    return crowd.stream().map(Child::answer).toList();
  }

  private static long sum(List<Figures> all, String name) {
    return all.stream().mapToLong(figures -> (long) figures.number(name)).sum();
  }
}
