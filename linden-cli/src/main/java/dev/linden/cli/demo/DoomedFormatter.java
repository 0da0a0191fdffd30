package dev.linden.cli.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linden.Linden;
import dev.linden.Space;
import dev.linden.Take;
import dev.linden.Template;
import dev.linden.cli.output.Warnings;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;

/** A process of its own, which claims a report and is killed before it can format it. */
final class DoomedFormatter {

  private DoomedFormatter() {}

  public static void main(String[] arguments) throws IOException {
    Warnings.install();
    Space space = Linden.at(arguments[0]).as("formatter-1").existing().open();
    space.take(Take.of(Template.of(Pipeline.Figures.class)).lease(Duration.ofSeconds(1)));
    System.out.println("claimed");
    System.in.read(); // Returns only if the demo has gone.
    System.exit(1);
  }

  /** Starts one, and sends it SIGKILL as soon as it holds a claim. */
  static void startAndKill(Path file) throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:-UsePerfData",
                "-Djava.io.tmpdir=" + file.getParent(),
                "-cp",
                System.getProperty("java.class.path"),
                DoomedFormatter.class.getName(),
                file.toString())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    try {
      if (process.inputReader(UTF_8).lines().noneMatch("claimed"::equals)) {
        throw new IllegalStateException("the demo's first formatter did not start");
      }
    } finally {
      process.destroyForcibly().waitFor();
    }
  }
}
