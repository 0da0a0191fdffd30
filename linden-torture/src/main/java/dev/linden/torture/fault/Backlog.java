package dev.linden.torture.fault;

import dev.linden.Dials;
import dev.linden.Space;
import dev.linden.torture.history.Item;
import dev.linden.torture.history.Kind;
import dev.linden.torture.history.Terms;
import dev.linden.torture.node.Recorder;
import dev.linden.torture.rig.Fleet;
import dev.linden.torture.rig.Waiting;
import java.time.Duration;
import java.util.Random;

/** A flood of large jobs, as much as a node's whole heap. */
record Backlog(Space space, Recorder recorder) implements Fault {

  private static final int TUPLES = (Fleet.HEAP_MEGABYTES << 20) / Item.BULK_BYTES;

  @Override
  public String inject(Random random) throws Exception {
    // Short slots would have it copied without end.
    space.dials(new Dials(Terms.DIALS.slots(), Duration.ofMinutes(10)));
    new Flood(space, recorder)
        .release(Kind.BULK, TUPLES, place -> new Item(recorder.nextId(), Kind.BULK, 0, 0, 0));
    for (long left = left(); left > 0; left = left()) {
      long before = left;
      Waiting.until("the backlog to shrink", () -> left() < before);
    }
    space.dials(Terms.DIALS);
    return Fleet.HEAP_MEGABYTES + " MB";
  }

  /** Counting reads the whole backlog, so it must not be done without a break. */
  private long left() throws InterruptedException {
    Thread.sleep(500);
    return space.count(Kind.BULK.template());
  }
}
