package dev.linden.internal.worker;

import java.util.concurrent.TimeUnit;

/** How many claims may wait for a thread: what has lately been finished in some milliseconds. */
final class Pace {

  private static final long HORIZON = TimeUnit.MILLISECONDS.toNanos(30);
  private static final long MEMORY = TimeUnit.SECONDS.toNanos(1);
  private static final int MOST = 4096;

  private static final int MOST_BYTES = 8 << 20;

  private final int threads;
  private long meanNanos;
  private long meanBytes;
  private long countedSince;
  private int counted;
  private int countedBefore;

  Pace(int threads) {
    this.threads = threads;
  }

  void finished(long nanos, int bytes, long now) {
    age(now);
    // It rises at once, and falls slowly.
    meanBytes = Math.max(bytes, meanBytes + Math.floorDiv(bytes - meanBytes, 32));
    meanNanos += counted + countedBefore == 0 ? nanos - meanNanos : (nanos - meanNanos) / 32;
    counted = Math.min(MOST, counted + 1);
  }

  /** Never more than the count that the mean rests on, so one quick job does not start a hoard. */
  int allowance(long now) {
    age(now);
    long fitting =
        Math.min(HORIZON / Math.max(1, meanNanos) * threads, MOST_BYTES / Math.max(1, meanBytes));
    return (int) Math.min(fitting, Math.min(MOST, counted + countedBefore));
  }

  void forget() {
    counted = 0;
    countedBefore = 0;
  }

  private void age(long now) {
    if (now - countedSince > MEMORY) {
      countedBefore = now - countedSince > 2 * MEMORY ? 0 : counted;
      counted = 0;
      countedSince = now;
    }
  }
}
