package dev.linden.torture.fault;

import dev.linden.torture.rig.Fleet;
import dev.linden.torture.rig.NodeProcess;
import java.util.Random;

/** SIGSTOP of a node, with whatever claims, locks and open transactions it has. */
record Stop(Fleet fleet, Spell spell) implements Fault {

  @Override
  public String inject(Random random) throws Exception {
    NodeProcess victim = fleet.any(random);
    victim.signal("STOP");
    try {
      return victim + " " + spell.pass(random);
    } finally {
      victim.signal("CONT");
    }
  }
}
