package dev.linden.torture.fault;

import dev.linden.torture.rig.Postgres;
import java.util.Random;

/** PostgreSQL ends at once, and recovers. */
record Crash(Postgres postgres, Spell spell) implements Fault {

  @Override
  public String inject(Random random) throws Exception {
    postgres.primary().crash();
    String lasted = spell.pass(random);
    postgres.primary().start();
    return "down " + lasted;
  }
}
