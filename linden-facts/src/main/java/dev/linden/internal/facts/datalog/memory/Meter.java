package dev.linden.internal.facts.datalog.memory;

import dev.linden.facts.QueryLimitException;
import dev.linden.internal.value.Durations;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;

/** Counts a run's steps and bytes, and stops it at its limits. Closing it gives the bytes back. */
public final class Meter implements AutoCloseable {

  public static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(30);
  public static final long DEFAULT_MEMORY = Runtime.getRuntime().maxMemory() / 4;

  /** What is left of the memory that all runs in this process share. */
  private static final AtomicLong SHARED = new AtomicLong(Runtime.getRuntime().maxMemory() / 3);

  /**
   * Memory is reserved in these. The first is free, so that large runs cannot starve small ones.
   */
  private static final long PORTION = 128 << 10;

  private static final int STEPS_BETWEEN_CHECKS = 1024;

  private final long started = System.nanoTime();
  private final Duration timeout;
  private final long memory;
  private final LongConsumer fuel;
  private final List<Runnable> releases = new ArrayList<>();
  private long checkedSteps;
  private long recentSteps;
  private long held;
  private long reserved;
  private long allowed;

  /**
   * @param fuel is told of the steps taken, a batch at a time, and may throw to stop the run
   */
  public Meter(Duration timeout, long memory, LongConsumer fuel) {
    this.timeout = timeout;
    this.memory = memory;
    this.fuel = fuel;
    this.allowed = Math.min(memory, PORTION);
  }

  public static Meter standard() {
    return new Meter(DEFAULT_TIMEOUT, DEFAULT_MEMORY, steps -> {});
  }

  public void step() {
    step(1);
  }

  public void step(long count) {
    recentSteps += count;
    if (recentSteps >= STEPS_BETWEEN_CHECKS) {
      check();
    }
  }

  public long steps() {
    return checkedSteps + recentSteps;
  }

  /** Checks the limits now, and tells the fuel of every step so far. */
  public void check() {
    long recent = recentSteps;
    checkedSteps += recent;
    recentSteps = 0;
    fuel.accept(recent);
    if (Thread.currentThread().isInterrupted()) {
      throw new QueryLimitException(QueryLimitException.Kind.TIME, "the query was interrupted");
    } else if (Duration.ofNanos(System.nanoTime() - started).compareTo(timeout) > 0) {
      throw new QueryLimitException(
          QueryLimitException.Kind.TIME,
          "the query was stopped at its time limit of "
              + Durations.format(timeout)
              + ": narrow it, or give it a longer timeout");
    }
  }

  public void hold(long bytes) {
    held += bytes;
    if (held > allowed) {
      reserve();
    }
  }

  /** The most that it may hold. */
  public long memory() {
    return memory;
  }

  public long held() {
    return held;
  }

  public void release(long bytes) {
    held -= bytes;
  }

  private void reserve() {
    if (held > memory) {
      throw new QueryLimitException(
          QueryLimitException.Kind.MEMORY,
          "the query was stopped at its memory limit of %s KiB: narrow it, aggregate, or add a :limit"
              .formatted(memory >> 10));
    }
    long more = held - reserved;
    if (SHARED.getAndUpdate(left -> left >= more ? left - more : left) < more) {
      // At once, so that the runs that compete with this one need not fail as well.
      close();
      throw new QueryLimitException(
          QueryLimitException.Kind.SHARED_MEMORY,
          "the query was stopped at the memory limit that all running queries share: narrow it, or try again");
    }
    reserved += more;
    allowed = Math.min(memory, reserved + PORTION);
  }

  /** Has something that the run uses let go of when it ends. */
  public void atClose(Runnable release) {
    releases.add(release);
  }

  @Override
  public void close() {
    if (reserved > 0) {
      SHARED.addAndGet(reserved);
      reserved = 0;
    }
    releases.forEach(Runnable::run);
    releases.clear();
  }
}
