package dev.linden.bench.rows;

import static dev.linden.bench.arena.Target.atLeast;
import static dev.linden.bench.arena.Unit.JOBS_PER_SECOND;

import dev.linden.bench.arena.Arena;
import dev.linden.bench.arena.Contender;
import dev.linden.bench.arena.Database;
import dev.linden.bench.arena.Measurement;
import dev.linden.bench.arena.Program;
import dev.linden.bench.arena.Standings;
import dev.linden.bench.trial.Scene;
import java.util.List;
import java.util.stream.Stream;

/** What a heavily used feature costs the jobs that do not use it, beside the same jobs alone. */
public final class Bystanders {

  private Bystanders() {}

  public static List<Measurement> drain(Arena arena) {
    int count = arena.scaled(Drains.JOBS);
    Standings standings =
        arena.contest(Stream.of(Scene.values()).map(scene -> contender(scene, count)).toList());
    return Stream.of(Scene.values())
        .filter(scene -> scene != Scene.ALONE)
        .map(
            scene ->
                new Measurement(
                    "drain 400,000 no-op jobs " + scene.description,
                    JOBS_PER_SECOND,
                    atLeast(0.9),
                    standings.side(name(scene), "rate"),
                    standings.side(name(Scene.ALONE), "rate")))
        .toList();
  }

  private static Contender contender(Scene scene, int count) {
    return new Contender(
        name(scene),
        run -> {
          try (Database database = run.postgres()) {
            return run.start(Program.java(Scene.class)).ask("drain", scene, database.url(), count);
          }
        });
  }

  private static String name(Scene scene) {
    return Contender.LINDEN + ", " + scene.description;
  }
}
