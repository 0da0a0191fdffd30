package dev.linden.torture.rig;

import java.time.Duration;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeoutException;

/** Waits for what other processes do. */
public final class Waiting {

  /** Long, since it only has to tell a hang from a busy machine. */
  public static final Duration PATIENCE = Duration.ofSeconds(90);

  private Waiting() {}

  public static void until(String what, Callable<Boolean> condition) throws Exception {
    long start = System.nanoTime();
    while (!condition.call()) {
      if (System.nanoTime() - start > PATIENCE.toNanos()) {
        throw new TimeoutException("waited " + PATIENCE.toSeconds() + " s in vain for " + what);
      }
      Thread.sleep(20);
    }
  }

  /** Lets a random time pass, and says how long. */
  public static String between(int leastMillis, int mostMillis, Random random)
      throws InterruptedException {
    int millis = random.nextInt(leastMillis, mostMillis);
    Thread.sleep(millis);
    return millis + " ms";
  }
}
