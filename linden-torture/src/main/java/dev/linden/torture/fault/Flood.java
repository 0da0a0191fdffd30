package dev.linden.torture.fault;

import dev.linden.Space;
import dev.linden.torture.history.Item;
import dev.linden.torture.history.Kind;
import dev.linden.torture.node.Recorder;
import java.util.Random;
import java.util.function.LongFunction;
import java.util.stream.LongStream;

/** Jobs pile up behind a pause, and are let go at once. The next faults meet a deep backlog. */
record Flood(Space space, Recorder recorder) implements Fault {

  private static final int JOBS = 20_000;
  private static final int BATCH = 256;
  private static final int LONGEST_DELAY_MILLIS = 20_000;

  @Override
  public String inject(Random random) {
    // What is left of the last flood counts, so that a slow machine is not buried.
    long count = Math.max(0, JOBS - space.count(Kind.JOB.template()));
    // A run of delayed jobs lies between ready ones, and the workers have to get past it.
    int delay = random.nextInt(LONGEST_DELAY_MILLIS);
    release(
        Kind.JOB,
        count,
        place ->
            new Item(
                recorder.nextId(),
                Kind.JOB,
                0,
                random.nextInt(10) == 0 ? random.nextInt(3) - 1 : 0,
                place * 4 / count == 1 ? delay : 0));
    return count + " jobs, a quarter delayed by " + delay + " ms";
  }

  void release(Kind kind, long count, LongFunction<Item> itemAt) {
    space.pause(kind.template());
    for (long from = 0; from < count; from += BATCH) {
      recorder.put(
          space, LongStream.range(from, Math.min(count, from + BATCH)).mapToObj(itemAt).toList());
    }
    space.resume(kind.template());
  }
}
