package dev.linden.bench;

import dev.linden.testkit.ThrowawayPostgres;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** A PostgreSQL with durable commits, on which contenders take turns, each in fresh processes. */
final class Arena implements AutoCloseable {

  static final String LINDEN = "Linden";

  private static final int RUNS = Integer.getInteger("runs", 3);
  private static final long TRIAL_MINUTES = 15;

  private final Path peers;
  private final ThrowawayPostgres postgres =
      ThrowawayPostgres.start("shared_buffers=1GB", "max_wal_size=8GB");

  Arena(Path peers) {
    this.peers = peers;
  }

  /** Gives each contender a new database's URL, in interleaved runs, and returns their medians. */
  Map<String, Double> medians(Map<String, ToDoubleFunction<String>> contenders) {
    Map<String, List<Double>> figures = new LinkedHashMap<>();
    for (int run = 1; run <= RUNS; run++) {
      for (Map.Entry<String, ToDoubleFunction<String>> contender : contenders.entrySet()) {
        double figure = inNewDatabase(contender.getValue());
        System.err.printf(
            "run %d of %d, %s: %s%n", run, RUNS, contender.getKey(), Measurement.rounded(figure));
        figures.computeIfAbsent(contender.getKey(), unused -> new ArrayList<>()).add(figure);
      }
    }
    Map<String, Double> medians = new LinkedHashMap<>();
    figures.forEach(
        (name, runs) -> medians.put(name, runs.stream().sorted().toList().get(RUNS / 2)));
    return medians;
  }

  // Dropped and checkpointed, so that nobody pays for the last contender's vacuum or dirty pages.
  private double inNewDatabase(ToDoubleFunction<String> contender) {
    execute("create database trial");
    try {
      execute("checkpoint");
      return contender.applyAsDouble(postgres.url("trial"));
    } finally {
      execute("drop database trial with (force)");
    }
  }

  private void execute(String sql) {
    try (Connection connection = DriverManager.getConnection(postgres.url("postgres"));
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Runs a main class of this module in a JVM at its defaults, and returns what it prints. */
  double java(Class<?> main, Object... args) {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    return figure(
        List.of(
            java,
            "-cp",
            System.getProperty("java.class.path"),
            "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
            main.getName()),
        args);
  }

  /** Runs a peer's script, and returns what it prints. */
  double node(String script, Object... args) {
    return figure(List.of("node", peers.resolve(script).toString()), args);
  }

  private static double figure(List<String> program, Object... args) {
    List<String> command =
        Stream.concat(program.stream(), Stream.of(args).map(Object::toString)).toList();
    try {
      Process process =
          new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
      if (!process.waitFor(TRIAL_MINUTES, TimeUnit.MINUTES) || process.exitValue() != 0) {
        process.destroyForcibly();
        throw new IllegalStateException(
            "the trial failed: " + program.get(program.size() - 1) + " " + args[0]);
      }
      return Double.parseDouble(
          new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8));
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public void close() {
    postgres.close();
  }
}
