package dev.linden.bench.arena;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The command line of a process that holds a {@link dev.linden.bench.trial.Dialogue}. */
public record Program(List<String> command) {

  public static final String JAVA =
      Path.of(System.getProperty("java.home"), "bin", "java").toString();

  private static final Path SCRIPTS = Path.of(".build", "bench", "peers");

  /** A main class of this module, in a JVM at its defaults. */
  public static Program java(Class<?> main, String... args) {
    return of(
        List.of(
            JAVA,
            "-cp",
            System.getProperty("java.class.path"),
            "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
            main.getName()),
        args);
  }

  /** A script of {@code linden-bench/peers}, where {@code ./dev bench} has installed it. */
  public static Program script(String interpreter, String file, String... args) {
    return of(List.of(interpreter, SCRIPTS.resolve(file).toString()), args);
  }

  /** With options for the JVM or the interpreter. */
  public Program with(String... options) {
    List<String> longer = new ArrayList<>(command);
    longer.addAll(1, List.of(options));
    return new Program(longer);
  }

  private static Program of(List<String> start, String... args) {
    return new Program(Stream.concat(start.stream(), Stream.of(args)).toList());
  }
}
