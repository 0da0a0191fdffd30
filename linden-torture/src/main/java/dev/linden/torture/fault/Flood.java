package dev.linden.torture.fault;

import dev.linden.Space;
import dev.linden.torture.history.Item;
import dev.linden.torture.history.Kind;
import dev.linden.torture.node.Recorder;
import java.util.Random;
import java.util.stream.Stream;

/** Jobs pile up behind a pause, and are let go at once. The next faults meet a deep backlog. */
record Flood(Space space, Recorder recorder) implements Fault {

  private static final int JOBS = 20_000;
  private static final int BATCH = 256;

  @Override
  public String inject(Random random) {
    // What is left of the last flood counts, so that a slow machine is not buried.
    long count = Math.max(0, JOBS - space.count(Kind.JOB.template()));
    release(Kind.JOB, count);
    return count + " jobs";
  }

  void release(Kind kind, long count) {
    space.pause(kind.template());
    for (long left = count; left > 0; left -= BATCH) {
      recorder.put(
          space,
          Stream.generate(() -> new Item(recorder.nextId(), kind, 0, 0, 0))
              .limit(Math.min(left, BATCH))
              .toList());
    }
    space.resume(kind.template());
  }
}
