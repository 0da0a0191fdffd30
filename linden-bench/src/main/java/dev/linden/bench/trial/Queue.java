package dev.linden.bench.trial;

import java.util.function.IntConsumer;

/** Linden or a peer as a queue of jobs, each of which carries {@code {"n": number}}. */
public interface Queue extends AutoCloseable {

  /** Returns once the job is committed. Thread-safe. */
  void put(int job);

  /** Puts the jobs from {@code first} up to {@code end} in one call. */
  void putAll(int first, int end);

  /** Does, untimed, whatever helps it before a drain. */
  default void prepare() {}

  /** Starts the workers. */
  void work(IntConsumer handler);

  /** Once every job has run, waits until their completions are committed. */
  default void finish() throws InterruptedException {
    while (unfinished() > 0) {
      Thread.sleep(2);
    }
  }

  /** How many jobs the database holds that are not finished. */
  long unfinished();

  /** Throws unless the database agrees that so many jobs were put and all are done. */
  default void expectDone(int count) {
    expect("unfinished", unfinished(), 0);
  }

  static void expect(String state, long found, long count) {
    if (found != count) {
      throw new IllegalStateException(found + " jobs are " + state + ", not " + count);
    }
  }

  @Override
  void close();
}
