package dev.linden.torture.fault;

import dev.linden.torture.node.Status;
import dev.linden.torture.rig.Database;
import dev.linden.torture.rig.Fleet;
import dev.linden.torture.rig.NodeProcess;
import dev.linden.torture.rig.Setup;
import java.util.Random;

/** {@code kill -9} of a node. Another takes its place. */
record Kill(Fleet fleet, Database database) implements Fault {

  @Override
  public String inject(Random random) throws Exception {
    NodeProcess victim = fleet.any(random);
    NodeProcess successor =
        fleet.replace(victim, random.nextBoolean() ? victim.setup() : Setup.plain(database));
    successor.await(Status.Phase.WORKING);
    return victim + ", followed by " + successor;
  }
}
