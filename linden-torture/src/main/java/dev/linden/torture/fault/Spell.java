package dev.linden.torture.fault;

import java.util.Random;

/** How long faults last: mostly up to {@code usualMillis}, and now and then near the longest. */
public record Spell(int usualMillis, int longestMillis) {

  /** Often over a lease. The longest outlast a call's patience and a whole turn of the ring. */
  public static final Spell USUAL = new Spell(3000, 15_000);

  int millis(Random random) {
    return random.nextInt(10) == 0
        ? random.nextInt(longestMillis * 3 / 4, longestMillis)
        : random.nextInt(usualMillis / 30, usualMillis);
  }

  /** Lets one pass, and says how long it was. */
  String pass(Random random) throws InterruptedException {
    int millis = millis(random);
    Thread.sleep(millis);
    return "for " + millis + " ms";
  }

  /** Lets a time pass that is long enough for a stall to show. */
  public void lull() throws InterruptedException {
    Thread.sleep(longestMillis * 4L / 3);
  }

  /** Lets the time between two faults pass. */
  public void rest(Random random) throws InterruptedException {
    Thread.sleep(random.nextInt(usualMillis));
  }
}
