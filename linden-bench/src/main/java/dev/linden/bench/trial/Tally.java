package dev.linden.bench.trial;

import java.time.Duration;
import java.util.BitSet;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.stream.IntStream;

/**
 * Which jobs have run, by their numbers from 0, at a bit each. Many may count, and one may wait.
 */
public final class Tally {

  private final Duration patience;
  private final AtomicLongArray seen;
  private final AtomicInteger runs = new AtomicInteger();
  private final Semaphore reached = new Semaphore(0);
  private volatile int awaited;
  private volatile long firstRun;

  public Tally(int capacity) {
    this(capacity, Duration.ofMinutes(1));
  }

  Tally(int capacity, Duration patience) {
    this.patience = patience;
    seen = new AtomicLongArray(capacity / Long.SIZE + 1);
  }

  public void ran(int job) {
    seen.getAndAccumulate(job / Long.SIZE, 1L << job, (word, bit) -> word | bit);
    int total = runs.incrementAndGet();
    if (total == 1) {
      firstRun = System.nanoTime();
    }
    if (total == awaited) {
      reached.release();
    }
  }

  public int runs() {
    return runs.get();
  }

  /** What {@link System#nanoTime} read at the first run. */
  long firstRun() {
    return firstRun;
  }

  /** Waits for so many runs, and throws if they stop short. */
  public void await(int count) throws InterruptedException {
    awaited = count;
    for (int before = runs(); before < count; before = runs()) {
      if (!reached.tryAcquire(patience.toMillis(), TimeUnit.MILLISECONDS) && runs() == before) {
        throw new IllegalStateException("jobs were lost: only " + before + " of " + count + " ran");
      }
    }
  }

  public BitSet jobs() {
    return BitSet.valueOf(IntStream.range(0, seen.length()).mapToLong(seen::get).toArray());
  }

  /** Throws unless each of the first {@code count} jobs ran once, and no other. */
  public void expectOnce(int count) {
    expectOnce(count, jobs(), runs());
  }

  /** The same for the sum of several tallies. */
  public static void expectOnce(int count, BitSet jobs, long runs) {
    if (jobs.nextClearBit(0) < count) {
      throw new IllegalStateException("job " + jobs.nextClearBit(0) + " never ran");
    } else if (runs != count) {
      throw new IllegalStateException(count + " jobs ran " + runs + " times");
    }
  }
}
