package dev.linden.torture.fault;

import dev.linden.Dials;
import dev.linden.Space;
import dev.linden.Template;
import dev.linden.torture.history.Item;
import dev.linden.torture.history.Kind;
import dev.linden.torture.history.Terms;
import dev.linden.torture.node.Recorder;
import dev.linden.torture.rig.Fleet;
import dev.linden.torture.rig.Waiting;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** More piles up behind a pause than a node's heap could hold, and is then let go at once. */
record Backlog(Space space, Recorder recorder) implements Fault {

  private static final int BATCH = 256;

  @Override
  public String inject(Random random) throws Exception {
    Template bulk = Kind.BULK.template();
    // Short slots would have it copied without end.
    space.dials(new Dials(Terms.DIALS.slots(), Duration.ofMinutes(10)));
    space.pause(bulk);
    long bytes = 0;
    while (bytes <= (long) Fleet.HEAP_MEGABYTES << 20) {
      List<Item> items =
          Stream.generate(() -> new Item(recorder.nextId(), Kind.BULK, 0, 0, 0))
              .limit(BATCH)
              .toList();
      recorder.put(space, items);
      bytes += (long) BATCH * Item.BULK_BYTES;
    }
    space.resume(bulk);
    Waiting.until("the backlog to be taken", () -> space.count(bulk) == 0);
    space.dials(Terms.DIALS);
    return (bytes >> 20) + " MB";
  }
}
