package dev.linden.bench.arena;

import dev.linden.bench.trial.Figures;
import dev.linden.bench.trial.Sample;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * One contender's part in a measurement.
 *
 * @param runs the figure of each run, in order
 * @param details all the figures of the middle run
 */
public record Side(String name, List<Double> runs, Figures details) {

  /** A side that has no figures but these. */
  public static Optional<Side> of(String name, List<Double> runs) {
    return Optional.of(new Side(name, runs, Figures.NONE));
  }

  static Side of(String name, String figure, List<Figures> runs) {
    List<Figures> sorted =
        runs.stream().sorted(Comparator.comparingDouble(run -> run.number(figure))).toList();
    return new Side(
        name, runs.stream().map(run -> run.number(figure)).toList(), sorted.get(runs.size() / 2));
  }

  public double median() {
    return new Sample(runs).median();
  }
}
