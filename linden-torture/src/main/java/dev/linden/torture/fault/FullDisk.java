package dev.linden.torture.fault;

import dev.linden.torture.rig.Database;
import dev.linden.torture.rig.Disk;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.TimeUnit;

/** The database's disk fills up, and whatever the database frees is taken too. */
record FullDisk(Disk disk, Database database, Spell spell) implements Fault {

  @Override
  public Optional<String> obstacle() {
    return disk.canFill() ? Optional.empty() : Optional.of("this user may not mount a tmpfs");
  }

  @Override
  public String inject(Random random) throws Exception {
    int millis = 1000 + spell.millis(random);
    database.shed();
    disk.shrink();
    long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
    while (System.nanoTime() - end < 0) {
      disk.fill();
      Thread.sleep(5);
    }
    disk.makeRoom();
    database.recover();
    return "for " + millis + " ms";
  }
}
