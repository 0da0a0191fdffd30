package dev.linden.rinda;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A Ruby process. Its output, errors included, is read a line at a time. */
final class Ruby implements AutoCloseable {

  private static final String PRELUDE =
      """
      require "rinda/ring"
      $stdout.sync = true
      GC.disable
      DRb.start_service("druby://127.0.0.1:0")
      space = DRbObject.new_with_uri(ENV["RINDA_URI"])
      """;

  private final Process process;
  private final BufferedReader output;

  private Ruby(String uri, String... arguments) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(
            Stream.concat(Stream.of("ruby", "-EUTF-8"), Stream.of(arguments)).toList());
    builder.environment().compute("RINDA_URI", (name, old) -> uri);
    process = builder.redirectErrorStream(true).start();
    output = process.inputReader(StandardCharsets.UTF_8);
  }

  /** Starts a program, which has the server as {@code space}. */
  static Ruby start(String uri, String program) throws IOException {
    return new Ruby(uri, "-e", PRELUDE + program);
  }

  /** The lines that a program prints. It must succeed. */
  static List<String> run(String uri, String program) throws Exception {
    try (Ruby ruby = start(uri, program)) {
      return ruby.rest();
    }
  }

  /** Runs a file of tests; without a URI, against Ruby's own server. */
  static void test(String uri, String file) throws Exception {
    try (Ruby ruby = new Ruby(uri, "src/test/ruby/" + file)) {
      assertThat(ruby.rest())
          .anyMatch(line -> line.matches("[1-9]\\d* runs, .* 0 failures, 0 errors, 0 skips"));
    }
  }

  String line() throws IOException {
    return output.readLine();
  }

  /** Lets a {@code gets} return. */
  void proceed() throws IOException {
    process.getOutputStream().write('\n');
    process.getOutputStream().flush();
  }

  List<String> rest() throws InterruptedException {
    var unused =
        process
            .onExit()
            .orTimeout(100, TimeUnit.SECONDS)
            .exceptionally(e -> process.destroyForcibly());
    List<String> lines = output.lines().toList();
    assertThat(process.waitFor()).as("the status, after:%n%s", String.join("\n", lines)).isZero();
    return lines;
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
