package dev.linden.bench.trial;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** Times operations one by one, in milliseconds. {@code peers/rinda.rb} does the same in Ruby. */
final class Stopwatch {

  private static final int FIRST = 50;
  private static final int FEWEST = 20;

  private final Duration phase;
  private final int most;
  private int next;

  /** A phase ends after its time, or after {@code most} operations. */
  Stopwatch(Duration phase, int most) {
    this.phase = phase;
    this.most = most;
  }

  /**
   * Times the first operations, warms up for twice a phase, and times a phase.
   *
   * @param operation is given its number, and returns a check, which is not timed
   */
  Figures measure(IntFunction<Runnable> operation) {
    List<Double> first = time(operation, FIRST, Duration.ZERO);
    time(operation, 0, phase.multipliedBy(2));
    return new Sample(time(operation, FEWEST, phase))
        .summary()
        .with("first", first.get(0))
        .with("first50", first.stream().mapToDouble(Double::doubleValue).sum());
  }

  /** The median of one more phase. */
  double median(IntFunction<Runnable> operation) {
    return new Sample(time(operation, FEWEST, phase)).median();
  }

  private List<Double> time(IntFunction<Runnable> operation, int fewest, Duration duration) {
    List<Double> times = new ArrayList<>();
    long end = System.nanoTime() + duration.toNanos();
    while (times.size() < fewest || (times.size() < most && System.nanoTime() - end < 0)) {
      long start = System.nanoTime();
      Runnable check = operation.apply(next++);
      times.add((double) (System.nanoTime() - start) / 1e6);
      check.run();
    }
    return times;
  }
}
