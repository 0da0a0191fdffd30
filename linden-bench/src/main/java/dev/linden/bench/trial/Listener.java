package dev.linden.bench.trial;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Notes when each job's handler starts. Its {@code times} are milliseconds on the system's
 * monotonic clock, which the processes of a machine share.
 */
final class Listener {

  private final Queue queue;
  private final Tally tally;
  private final double[] starts;

  Listener(Queue queue, int count) {
    this.queue = queue;
    tally = new Tally(count);
    starts = new double[count];
    queue.work(
        job -> {
          starts[job] = now();
          tally.ran(job);
        });
  }

  /** Puts jobs one by one, with a pause before each, and gives the times of the calls. */
  static Figures send(Queue queue, int first, int end, int pauseMillis)
      throws InterruptedException {
    List<Double> times = new ArrayList<>();
    for (int job = first; job < end; job++) {
      Thread.sleep(pauseMillis);
      times.add(now());
      queue.put(job);
    }
    return Figures.of("times", times);
  }

  /** Waits for so many jobs. After the last, it stops and checks. */
  Figures heard(int count) throws InterruptedException {
    tally.await(count);
    if (count == starts.length) {
      Loads.finish(queue, tally, count);
    }
    return Figures.of("times", Arrays.stream(starts, 0, count).boxed().toList());
  }

  private static double now() {
    return (double) System.nanoTime() / 1e6;
  }
}
