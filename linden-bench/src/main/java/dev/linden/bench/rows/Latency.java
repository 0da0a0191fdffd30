package dev.linden.bench.rows;

import static dev.linden.bench.arena.Target.atMost;
import static dev.linden.bench.arena.Unit.MILLISECONDS;

import dev.linden.bench.arena.Arena;
import dev.linden.bench.arena.Child;
import dev.linden.bench.arena.Database;
import dev.linden.bench.arena.Measurement;
import dev.linden.bench.arena.Program;
import dev.linden.bench.arena.Run;
import dev.linden.bench.arena.Standings;
import dev.linden.bench.peers.Entrant;
import dev.linden.bench.peers.Graphile;
import dev.linden.bench.trial.Figures;
import dev.linden.bench.trial.Sample;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Row 4: from the call of a put to the start of its handler, in a worker that is idle. */
public record Latency(int warmUp, int timed, boolean apart) {

  private static final int WARM_UP = 2_000;
  private static final int TIMED = 300;
  private static final int PAUSE_MILLIS = 5;

  public static List<Measurement> putToHandler(Arena arena) {
    return List.of(
        contest(arena, false)
            .againstBest(
                "put to handler start, within one node", "median", MILLISECONDS, atMost(0.5)),
        contest(arena, true)
            .againstBest(
                "put to handler start, between two processes",
                "median",
                MILLISECONDS,
                atMost(0.8)));
  }

  private static Standings contest(Arena arena, boolean apart) {
    Latency latency = new Latency(arena.scaled(WARM_UP), arena.scaled(TIMED), apart);
    return arena.contest(
        Stream.of(Entrant.LINDEN, Graphile.DEFAULTS, Graphile.LATE_COMPLETION)
            .map(entrant -> entrant.doing(latency::measure))
            .toList());
  }

  private Figures measure(Run run, Program program) {
    int total = warmUp + timed;
    try (Database database = run.postgres()) {
      Child worker = run.start(program);
      Child putter = apart ? run.start(program) : worker;
      List<Child> children = Stream.of(worker, putter).distinct().toList();
      children.forEach(child -> child.ask("open", database.url()));
      worker.ask("listen", total);
      putter.ask("send", 0, warmUp, 0);
      worker.ask("heard", warmUp);
      List<Double> calls = putter.ask("send", warmUp, total, PAUSE_MILLIS).numbers("times");
      List<Double> starts = worker.ask("heard", total).numbers("times");
      children.forEach(child -> child.ask("close"));
      Sample waits =
          new Sample(
              IntStream.range(0, timed)
                  .mapToObj(i -> starts.get(warmUp + i) - calls.get(i))
                  .toList());
      if (waits.values().get(0) <= 0) {
        throw new IllegalStateException("the processes do not share a monotonic clock");
      }
      return waits.summary();
    }
  }
}
