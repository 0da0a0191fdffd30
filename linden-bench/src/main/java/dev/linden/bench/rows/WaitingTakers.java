package dev.linden.bench.rows;

import static dev.linden.bench.arena.Target.atLeast;
import static dev.linden.bench.arena.Unit.MILLISECONDS;

import dev.linden.bench.arena.Arena;
import dev.linden.bench.arena.Child;
import dev.linden.bench.arena.Contender;
import dev.linden.bench.arena.Database;
import dev.linden.bench.arena.Measurement;
import dev.linden.bench.arena.Program;
import dev.linden.bench.arena.Run;
import dev.linden.bench.arena.Side;
import dev.linden.bench.trial.Batches;
import dev.linden.bench.trial.Figures;
import dev.linden.bench.trial.Waiting;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A put to a server with 256 MB, by turns with 5,000 takers waiting there and with none. */
final class WaitingTakers {

  private static final String CROWDED = Contender.LINDEN + " with waiting takers";
  private static final int TAKERS = 5_000;
  private static final int TURNS = 5;

  /** While the processes still speed up, whichever side goes second would win. */
  private static final int WARM_UP_TURNS = 3;

  private static final int TURN_MILLIS = 700;

  private WaitingTakers() {}

  static Optional<Measurement> put(Arena arena) {
    return arena
        .once(CROWDED, run -> turns(run, arena))
        .map(
            figures ->
                new Measurement(
                        "a put over HTTP beside 5,000 takers that wait on different templates, in a 256 MB heap",
                        MILLISECONDS,
                        atLeast(0.9),
                        Side.of(CROWDED, figures.numbers("crowded")),
                        Side.of(Contender.LINDEN + " with none", figures.numbers("alone")))
                    .with("heapMegabytes", figures.number("heapMegabytes")));
  }

  private static Figures turns(Run run, Arena arena) {
    List<Double> alone = new ArrayList<>();
    List<Double> crowded = new ArrayList<>();
    double heap = 0;
    try (Database database = run.postgres()) {
      Child server =
          run.start(Program.java(Batches.class).with("-Xmx256m", "-XX:+ExitOnOutOfMemoryError"));
      Figures served = server.ask("serve", database.url(), "admin");
      Program client = Program.java(Waiting.class, served.text("url"), served.text("token"));
      Child putter = run.start(client);
      Child takers = run.start(client);
      int millis = arena.scaled(TURN_MILLIS);
      putter.ask("put", 4 * millis);
      for (int turn = -WARM_UP_TURNS; turn < TURNS; turn++) {
        takers.ask("wait", arena.scaled(TAKERS));
        heap = Math.max(heap, server.ask("heap").number("megabytes"));
        double beside = settled(putter, millis);
        takers.ask("answer");
        double without = settled(putter, millis);
        if (turn >= 0) {
          crowded.add(beside);
          alone.add(without);
        }
      }
      server.ask("stop");
    }
    return Figures.of("alone", alone).with("crowded", crowded).with("heapMegabytes", heap);
  }

  /** The first puts share the processors with the compiling that the takers have set off. */
  private static double settled(Child putter, int millis) {
    putter.ask("put", millis);
    return putter.ask("put", millis).number("median");
  }
}
