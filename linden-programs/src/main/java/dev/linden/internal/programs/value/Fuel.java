package dev.linden.internal.programs.value;

import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/**
 * The one meter of a run: machine steps, Datalog rows and the sizes of values all draw on it. It
 * also bounds the memory that the run holds. Used by one thread, and closed when the run stops.
 */
public final class Fuel implements AutoCloseable {

  public static final long DEFAULT = 250_000_000;

  /** Roughly the bytes of one item of a collection, if it is a number. */
  public static final int ITEM = 28;

  public static final long MOST_HELD =
      Math.min(64L << 20, Runtime.getRuntime().maxMemory() / 7 * 2);

  private static final long SMALL = 1 << 20;
  private static final int BYTES_PER_UNIT = 32;

  /** Any number of runs may hold a little. Only so many, in the whole process, may hold more. */
  private static final Semaphore LARGE =
      new Semaphore(
          (int) Math.max(1, Math.min(1024, Runtime.getRuntime().maxMemory() / (3 * MOST_HELD))),
          true);

  /** The end of a run's fuel or memory. A program cannot catch it. */
  public static final class Exhausted extends RuntimeException {
    public Exhausted(String reason) {
      super("out of fuel: " + reason, null, false, false);
    }
  }

  private final Runnable waiting;
  private long left;
  private long pauseAt;

  /** The machine stops to {@link #attend} once no more than this is left. */
  private long mark;

  private long held;
  private long madeSinceCensus;
  private boolean large;
  private boolean counted = true;

  public Fuel(long amount) {
    this(amount, () -> {});
  }

  /** {@code waiting} is run often while it waits for memory, to give up a core or throw to stop. */
  public Fuel(long amount, Runnable waiting) {
    this.left = amount;
    this.waiting = waiting;
  }

  /** For values whose size is bounded already, or that another meter has paid for. */
  public static Fuel free() {
    Fuel fuel = new Fuel(Long.MAX_VALUE);
    fuel.counted = false;
    return fuel;
  }

  public long left() {
    return left;
  }

  public void spend(long units) {
    if (units > left) {
      left = 0;
      throw new Exhausted("end the loop, or give the program more fuel");
    }
    left -= units;
  }

  /** Takes back what was handed to another run, and not used. */
  public void refund(long units) {
    left += units;
  }

  /** Pays for going over so many bytes. */
  public void scan(long bytes) {
    spend(bytes / BYTES_PER_UNIT);
  }

  /** Pays for so many bytes of new values, before they are made. */
  public void make(long bytes) {
    madeSinceCensus += Math.min(bytes, 2 * MOST_HELD);
    if (madeSinceCensus > allowance() && counted) {
      overdraw();
    }
    scan(bytes);
  }

  public void makeItems(long count) {
    make(48 + ITEM * Math.min(count, MOST_HELD));
  }

  public void makeText(long length) {
    make(48 + 2 * Math.min(length, MOST_HELD));
  }

  /** So many bytes are about to be needed for a moment, outside the program's own values. */
  public void reserve(long bytes) {
    if (bytes > 4 * SMALL) {
      growLarge();
    }
  }

  /** The run begins with so many bytes of values. */
  public void holds(long bytes) {
    held = bytes;
    reserve(2 * bytes);
  }

  private long allowance() {
    return large ? MOST_HELD / 4 : SMALL;
  }

  // In the middle of a step some values are on Java's stack, where no census would find them.
  private void overdraw() {
    mark = Long.MAX_VALUE;
    if (held + madeSinceCensus > MOST_HELD + MOST_HELD / 4) {
      throw tooLarge();
    } else if (held + madeSinceCensus > 4 * SMALL) {
      growLarge();
    }
  }

  private void growLarge() {
    boolean interrupted = false;
    while (!large) {
      try {
        large = LARGE.tryAcquire(10, TimeUnit.MILLISECONDS);
      } catch (InterruptedException e) {
        interrupted = true;
      }
      if (!large) {
        waiting.run();
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** The run is to pause once it has spent this much more. */
  public void pauseAfter(long units) {
    pauseAt = left - units;
    mark = madeSinceCensus > allowance() ? Long.MAX_VALUE : pauseAt;
  }

  public boolean needsAttention() {
    return left <= mark;
  }

  /**
   * Between two steps: checks the memory, if enough has been made since the last time.
   *
   * @param census weighs all that the run can reach
   * @return whether it is time to pause
   */
  public boolean attend(LongSupplier census) {
    if (madeSinceCensus > allowance()) {
      // Both err high: one counts garbage, and the other what versions of a collection share.
      held = Math.min(held + madeSinceCensus, census.getAsLong());
      madeSinceCensus = 0;
      if (held > MOST_HELD) {
        throw tooLarge();
      } else if (held > 2 * SMALL) {
        growLarge();
      }
    }
    mark = pauseAt;
    return left <= pauseAt;
  }

  private static Exhausted tooLarge() {
    return new Exhausted(
        "its values and unfinished calls are over the limit of " + (MOST_HELD >> 20) + " MiB");
  }

  @Override
  public void close() {
    if (large) {
      large = false;
      LARGE.release();
    }
  }
}
