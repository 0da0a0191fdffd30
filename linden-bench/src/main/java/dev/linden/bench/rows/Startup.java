package dev.linden.bench.rows;

import static dev.linden.bench.arena.Target.atMost;
import static dev.linden.bench.arena.Unit.MILLISECONDS;

import dev.linden.Linden;
import dev.linden.Space;
import dev.linden.Template;
import dev.linden.bench.arena.Arena;
import dev.linden.bench.arena.Contender;
import dev.linden.bench.arena.Measurement;
import dev.linden.bench.arena.Program;
import dev.linden.bench.arena.Run;
import dev.linden.bench.arena.SqliteDatabase;
import dev.linden.bench.peers.Nothing;
import dev.linden.bench.trial.Figures;
import dev.linden.bench.trial.Queue;
import dev.linden.bench.trial.Sample;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** Row 14: the launcher's {@code put}, as a whole process, beside a Java program that is empty. */
public final class Startup {

  private static final int TIMES = 11;

  private Startup() {}

  public static List<Measurement> put(Arena arena) {
    String classes =
        System.getProperty("java.class.path").split(File.pathSeparator, -1)[0]; // Without the jars.
    Program nothing = new Program(List.of(Program.JAVA, "-cp", classes, Nothing.class.getName()));
    Program tuned = nothing.with("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData");
    List<Contender> contenders =
        List.of(
            new Contender(Contender.LINDEN, Startup::puts),
            new Contender("an empty Java program, defaults", run -> time(nothing)),
            new Contender("an empty Java program, tuned", run -> time(tuned)));
    return List.of(
        arena
            .contest(contenders)
            .againstBest(
                "linden put on a file, as a whole process", "median", MILLISECONDS, atMost(12)));
  }

  private static Figures puts(Run run) {
    try (SqliteDatabase database = run.sqlite()) {
      String file = database.file().toString();
      Figures figures = time(new Program(List.of("./linden", "put", "kind=noop", "--space", file)));
      try (Space space = Linden.open(file)) {
        Queue.expect("ready", space.count(Template.of("kind", "noop")), TIMES + 1);
      }
      return figures;
    }
  }

  private static Figures time(Program program) {
    millis(program); // The launcher builds if it must, and the file is made.
    return new Sample(Stream.generate(() -> millis(program)).limit(TIMES).toList()).summary();
  }

  private static double millis(Program program) {
    ProcessBuilder builder =
        new ProcessBuilder(program.command())
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.INHERIT);
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    try {
      long start = System.nanoTime();
      if (builder.start().waitFor() != 0) {
        throw new IllegalStateException("this failed: " + String.join(" ", program.command()));
      }
      return (double) (System.nanoTime() - start) / 1e6;
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }
}
