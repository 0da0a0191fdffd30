package dev.linden.torture;

import dev.linden.torture.fault.Hazard;
import dev.linden.torture.fault.Spell;
import dev.linden.torture.rig.Brand;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command behind {@code ./dev torture}. */
@Command(
    name = "./dev torture",
    description = {
      "Runs nodes under faults, and checks their history.",
      "On each database, faults go on until each has had a turn and every minimum is reached."
    },
    sortOptions = false,
    showDefaultValues = true)
public final class Torture implements Callable<Integer> {

  @Option(names = "--database", split = ",", description = "Run on these, in turn.")
  List<Brand> brands = List.of(Brand.values());

  @Option(names = "--only", split = ",", paramLabel = "FAULT", description = "Inject only these.")
  List<Hazard> hazards = List.of(Hazard.values());

  @Option(names = "--seconds", description = "The least time under faults.")
  int seconds = 60;

  @Option(names = "--operations", description = "The fewest operations.")
  long operations;

  @Option(names = "--faults", description = "The fewest faults.")
  int faults;

  @Option(names = "--limit", paramLabel = "MINUTES", description = "Fail if they take longer.")
  int limit = 60;

  @Option(names = "--nodes", description = "How many run at once.")
  int nodes = 3;

  @Option(
      names = "--seed",
      showDefaultValue = CommandLine.Help.Visibility.NEVER,
      description = "For the faults and the workload. Default: a random one.")
  long seed = new Random().nextInt(1_000_000);

  @Option(names = "--history", description = "The folder in which each run makes its own.")
  Path histories = Path.of(".build", "torture");

  @Option(names = "--keep", description = "Keep the history of a run that passes, too.")
  boolean keep;

  @Option(names = "--help", usageHelp = true, description = "Show this.")
  boolean help;

  @CommandLine.Spec CommandLine.Model.@Nullable CommandSpec spec;

  public static void main(String[] arguments) {
    // The faults would fill the screen with warnings. Each node has a log of its own.
    System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", "error");
    System.exit(new CommandLine(new Torture()).execute(arguments));
  }

  @Override
  public Integer call() throws Exception {
    if (nodes < 1 || seconds < 0 || seconds >= limit * 60L) {
      throw new CommandLine.ParameterException(
          Objects.requireNonNull(spec).commandLine(),
          "give at least one node, and --seconds from 0 to below the --limit");
    }
    boolean passed = true;
    for (Brand brand : brands) {
      passed &= run(plan(brand));
    }
    return passed ? 0 : 1;
  }

  private Plan plan(Brand brand) {
    return new Plan(
        brand,
        seed,
        nodes,
        hazards.stream().filter(hazard -> hazard.appliesTo(brand)).collect(Collectors.toSet()),
        Spell.USUAL,
        Duration.ofSeconds(seconds),
        operations,
        faults,
        Duration.ofMinutes(limit));
  }

  private boolean run(Plan plan) throws Exception {
    Path folder =
        Files.createTempDirectory(
            Files.createDirectories(histories).toAbsolutePath(), plan.brand() + "-" + seed + "-");
    System.out.println(plan.brand() + ", seed " + seed + ", recording in " + folder);
    Summary summary = Run.of(plan, folder, System.out);
    System.out.println(summary);
    if (keep || !summary.passed()) {
      Files.writeString(folder.resolve("summary.txt"), summary + "\n");
      System.out.println("The history is kept in " + folder);
    } else {
      try (Stream<Path> files = Files.list(folder)) {
        for (Path file : files.toList()) {
          Files.delete(file);
        }
      }
      Files.delete(folder);
    }
    return summary.passed();
  }
}
