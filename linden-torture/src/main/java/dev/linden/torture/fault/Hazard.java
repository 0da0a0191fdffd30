package dev.linden.torture.fault;

import dev.linden.torture.rig.Brand;
import dev.linden.torture.rig.Rig;
import dev.linden.torture.rig.Scissors;
import java.util.EnumSet;
import java.util.Locale;

/** The faults, by the names that the command line has for them. */
public enum Hazard {
  KILL,
  STOP,
  PGBOUNCER,
  CLOCK,
  CRASH,
  FAILOVER,
  CUT_BEFORE,
  CUT_AFTER,
  CUT_DURING,
  SNAPSHOT,
  DUMP,
  RESTORE,
  FULL_DISK,
  FLOOD,
  BACKLOG;

  /** A fault of a node and one of the database can be under way at once. */
  public boolean strikesNodes() {
    return EnumSet.of(KILL, STOP, PGBOUNCER, CLOCK).contains(this);
  }

  /** SQLite has no server, and its time is the machine's clock, which all its nodes share. */
  public boolean appliesTo(Brand brand) {
    return brand == Brand.POSTGRES
        || EnumSet.of(KILL, STOP, SNAPSHOT, FULL_DISK, FLOOD, BACKLOG).contains(this);
  }

  public Fault on(Rig rig, Spell spell) {
    return switch (this) {
      case KILL -> new Kill(rig.fleet(), rig.database());
      case STOP -> new Stop(rig.fleet(), spell);
      case PGBOUNCER -> new PgBouncer(rig);
      case CLOCK -> new WrongClock(rig);
      case CRASH -> new Crash(rig.postgres(), spell);
      case FAILOVER -> new Failover(rig.postgres());
      case CUT_BEFORE -> new Cut(rig.postgres().scissors(), Scissors.Moment.BEFORE);
      case CUT_AFTER -> new Cut(rig.postgres().scissors(), Scissors.Moment.AFTER);
      case CUT_DURING -> new Cut(rig.postgres().scissors(), Scissors.Moment.DURING);
      case SNAPSHOT -> new HeldSnapshot(rig.database(), spell);
      case DUMP -> new Dump(rig.postgres(), rig.children(), spell);
      case RESTORE -> new Restore(rig);
      case FULL_DISK -> new FullDisk(rig.disk(), rig.database(), spell);
      case FLOOD -> new Flood(rig.space(), rig.recorder());
      case BACKLOG -> new Backlog(rig.space(), rig.recorder());
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
