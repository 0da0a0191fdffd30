package dev.linden.bench;

import dev.linden.Filter;
import dev.linden.Linden;
import dev.linden.Space;
import dev.linden.State;
import dev.linden.Template;
import dev.linden.Tuple;
import dev.linden.Worker;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;

/**
 * One trial of Linden, at its defaults and through its public API, in a JVM that starts cold.
 * Prints its figure, or fails if a job was lost or ran twice. Arguments: {@code put|drain WHERE
 * COUNT}.
 */
public final class Trial {

  static final Template NOOP = Template.of("kind", "noop");

  private static final int BATCH = 1000;

  private Trial() {}

  public static void main(String[] args) throws InterruptedException {
    int count = Integer.parseInt(args[2]);
    try (Space space = Linden.open(args[1])) {
      System.out.println(args[0].equals("put") ? put(space, count) : drain(space, count));
    }
  }

  static double put(Space space, int count) {
    long start = System.nanoTime();
    for (int first = 0; first < count; first += BATCH) {
      space.putAll(
          IntStream.range(first, Math.min(count, first + BATCH))
              .mapToObj(n -> Tuple.of("kind", "noop").data(Map.of("n", n)))
              .toList());
    }
    double rate = rate(count, start);
    expect(space, State.READY, count);
    return rate;
  }

  static double drain(Space space, int count) throws InterruptedException {
    AtomicIntegerArray runs = new AtomicIntegerArray(count);
    CountDownLatch allRan = new CountDownLatch(count);
    long start = System.nanoTime();
    Worker worker =
        space
            .worker("bench")
            .on(
                NOOP,
                job -> {
                  Map<?, ?> data = (Map<?, ?>) Objects.requireNonNull(job.data());
                  runs.incrementAndGet(((Long) Objects.requireNonNull(data.get("n"))).intValue());
                  allRan.countDown();
                })
            .start();
    allRan.await();
    worker.close(); // Returns once the completions are committed.
    double rate = rate(count, start);
    if (IntStream.range(0, count).anyMatch(n -> runs.get(n) != 1)) {
      throw new IllegalStateException("a job did not run exactly once");
    }
    expect(space, State.DONE, count);
    return rate;
  }

  private static double rate(int count, long start) {
    return count * 1e9 / (double) (System.nanoTime() - start);
  }

  private static void expect(Space space, State state, int count) {
    long found = space.count(Filter.of(NOOP).in(state));
    if (found != count) {
      throw new IllegalStateException(found + " jobs are " + state + ", not " + count);
    }
  }
}
