package dev.linden.bench.arena;

import java.util.Locale;
import picocli.CommandLine.Option;

/** How much of a benchmark to run. Published figures use the defaults. */
public final class Options {

  @Option(names = "--runs", paramLabel = "N", description = "Runs of each contender; default 3.")
  int runs = 3;

  @Option(
      names = "--only",
      paramLabel = "TEXT",
      description = "Only the contenders with this in their names, such as linden.")
  String only = "";

  @Option(
      names = "--scale",
      paramLabel = "FACTOR",
      description = "Multiplies counts and durations, such as 0.05 for a quick try.")
  double scale = 1;

  @Option(
      names = "--profile",
      description =
          "For Linden's runs: record JFR in .build/bench/profiles, and print the costliest SQL.")
  boolean profile;

  public double scale() {
    return scale;
  }

  boolean admits(Contender contender) {
    return contender.name().toLowerCase(Locale.ROOT).contains(only.toLowerCase(Locale.ROOT));
  }
}
