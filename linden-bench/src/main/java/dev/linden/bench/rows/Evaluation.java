package dev.linden.bench.rows;

import static dev.linden.bench.arena.Target.atMost;
import static dev.linden.bench.arena.Unit.MILLISECONDS;

import dev.linden.bench.arena.Arena;
import dev.linden.bench.arena.Contender;
import dev.linden.bench.arena.Database;
import dev.linden.bench.arena.Measurement;
import dev.linden.bench.arena.Program;
import dev.linden.bench.arena.Run;
import dev.linden.bench.arena.Side;
import dev.linden.bench.arena.Standings;
import dev.linden.bench.peers.Rhino;
import dev.linden.bench.trial.Computation;
import dev.linden.bench.trial.Figures;
import dev.linden.bench.trial.LindenPrograms;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Row 15: programs that compute, that suspend and resume, and that only wait. */
public final class Evaluation {

  private static final String RHINO = "Rhino 1.9, interpreted";
  private static final Program LINDEN = Program.java(LindenPrograms.class);

  private Evaluation() {}

  public static List<Measurement> all(Arena arena) {
    List<Measurement> lines = new ArrayList<>(compute(arena));
    lines.addAll(resume(arena, "PostgreSQL", Run::postgres));
    lines.addAll(resume(arena, "SQLite", Run::sqlite));
    lines.addAll(idle(arena));
    return lines;
  }

  private static List<Measurement> compute(Arena arena) {
    Standings standings =
        arena.contest(
            List.of(
                new Contender(Contender.LINDEN, run -> run.start(LINDEN).ask("compute")),
                new Contender(RHINO, run -> run.start(Program.java(Rhino.class)).ask("compute"))));
    return Stream.of(Computation.values())
        .map(
            work ->
                standings.against(RHINO, work.description, work.name(), MILLISECONDS, atMost(3)))
        .toList();
  }

  private static List<Measurement> resume(
      Arena arena, String brand, Function<Run, Database> place) {
    return once(arena, "resume", place, arena.scaled(400)).stream()
        .flatMap(
            figures ->
                Stream.of("One", "Many")
                    .map(
                        many ->
                            new Measurement(
                                "resume and suspend on "
                                    + brand
                                    + (many.equals("One")
                                        ? ", one at a time"
                                        : ", 400 programs on 8 threads"),
                                MILLISECONDS,
                                atMost(5),
                                Side.of(Contender.LINDEN, figures.numbers("resume" + many)),
                                Side.of("a plain take and done", figures.numbers("plain" + many)))))
        .toList();
  }

  private static List<Measurement> idle(Arena arena) {
    return once(arena, "idle", Run::postgres, arena.scaled(100_000)).stream()
        .map(
            figures ->
                new Measurement(
                        "an idle evaluator's CPU in a second, with 100,000 programs waiting",
                        MILLISECONDS,
                        atMost(1.5),
                        Side.of(Contender.LINDEN, figures.numbers("many")),
                        Side.of("with none", figures.numbers("none")))
                    .with("heapMiB", figures.number("manyHeapMiB"))
                    .with("peerHeapMiB", figures.number("noneHeapMiB"))
                    .with("wakeOneMs", figures.number("wakeOneMs")))
        .toList();
  }

  private static Optional<Figures> once(
      Arena arena, String task, Function<Run, Database> place, int count) {
    return arena.once(
        Contender.LINDEN + ", " + task,
        run -> {
          try (Database database = place.apply(run)) {
            return run.start(LINDEN).ask(task, database.url(), count);
          }
        });
  }
}
