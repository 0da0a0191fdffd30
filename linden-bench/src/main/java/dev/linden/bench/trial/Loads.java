package dev.linden.bench.trial;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;

/** The timed work on a queue. Each gives a {@code rate}, or throws if a job did not run once. */
public final class Loads {

  private static final int BATCH = 1_000;

  /** How far a steady load's puts may be ahead of its handlers. */
  private static final int WINDOW = 20_000;

  private static final int MOST_STEADY_JOBS = 500_000_000;
  private static final Duration INTERVAL = Duration.ofSeconds(10);

  private Loads() {}

  public static Figures put(Queue queue, int count) {
    long start = System.nanoTime();
    for (int first = 0; first < count; first += BATCH) {
      queue.putAll(first, Math.min(count, first + BATCH));
    }
    return Figures.of("rate", rate(count, start));
  }

  /** {@code rateUnderWay} leaves out the time until the first job. */
  public static Figures drain(Queue queue, int count) throws InterruptedException {
    queue.prepare();
    Tally tally = new Tally(count);
    long start = System.nanoTime();
    queue.work(tally::ran);
    long end = finish(queue, tally, count);
    return Figures.of("rate", rate(count, start, end))
        .with("rateUnderWay", rate(count - 1, tally.firstRun(), end));
  }

  /** The rate is that of the puts; {@code doneRate} counts up to the last completion. */
  static Figures singles(Queue queue, int count, int callers)
      throws InterruptedException, ExecutionException {
    Tally tally = new Tally(count);
    AtomicInteger next = new AtomicInteger();
    Callable<Object> caller =
        Executors.callable(
            () -> {
              for (int job = next.getAndIncrement(); job < count; job = next.getAndIncrement()) {
                queue.put(job);
              }
            });
    ExecutorService threads = Executors.newFixedThreadPool(callers);
    queue.work(tally::ran);
    long start = System.nanoTime();
    try {
      for (Future<Object> calls : threads.invokeAll(Collections.nCopies(callers, caller))) {
        calls.get();
      }
    } finally {
      threads.shutdown();
    }
    return Figures.of("rate", rate(count, start))
        .with("doneRate", rate(count, start, finish(queue, tally, count)));
  }

  /** Puts as fast as the workers keep up. {@code rates} has one for each ten seconds. */
  static Figures steady(Queue queue, Duration duration) throws InterruptedException {
    Tally tally = new Tally(MOST_STEADY_JOBS);
    List<Double> rates = new ArrayList<>();
    queue.work(tally::ran);
    long start = System.nanoTime();
    int put = 0;
    for (long passed = 0; passed < duration.toNanos(); ) {
      passed = Math.min(duration.toNanos(), passed + INTERVAL.toNanos());
      long since = System.nanoTime();
      int before = tally.runs();
      for (; System.nanoTime() - start < passed; put += BATCH) {
        tally.await(put - WINDOW);
        queue.putAll(put, put + BATCH);
      }
      rates.add(rate(tally.runs() - before, since));
    }
    return Figures.of("rate", rate(put, start, finish(queue, tally, put))).with("rates", rates);
  }

  /** Waits for the last completion, checks, and returns the time of that completion. */
  static long finish(Queue queue, Tally tally, int count) throws InterruptedException {
    tally.await(count);
    queue.finish();
    long end = System.nanoTime();
    tally.expectOnce(count);
    queue.expectDone(count);
    return end;
  }

  /** Jobs a second, from a reading of {@link System#nanoTime} until now. */
  public static double rate(int count, long start) {
    return rate(count, start, System.nanoTime());
  }

  private static double rate(int count, long start, long end) {
    return count * 1e9 / (double) (end - start);
  }
}
