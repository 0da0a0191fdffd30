package dev.linden.torture.fault;

import dev.linden.torture.rig.Postgres;
import dev.linden.torture.rig.Server;
import dev.linden.torture.rig.Waiting;
import java.util.Random;

/** The primary gets a synchronous standby, and crashes for good. The standby is promoted. */
record Failover(Postgres postgres) implements Fault {

  @Override
  public String inject(Random random) throws Exception {
    Server primary = postgres.primary();
    Server standby = postgres.newServer();
    standby.follow(primary);
    standby.start();
    postgres.addStandby(standby);
    // Set only after the backup, so that the promoted standby will wait for none of its own.
    primary.query("alter system set synchronous_standby_names = '*'");
    primary.query("select pg_reload_conf()");
    awaitStandby(primary, "sync_state = 'sync'");
    String lasted = Waiting.between(500, 1500, random);
    // What was committed before every session had the new setting must be there too.
    awaitStandby(primary, "flush_lsn >= '" + primary.query("select pg_current_wal_lsn()") + "'");
    primary.crash();
    String vacancy = Waiting.between(0, 1000, random);
    if (!standby.query("select pg_promote()").equals("t")) {
      throw new IllegalStateException("the standby was not promoted in time");
    }
    postgres.moveTo(standby);
    return "synchronous for " + lasted + ", then no primary for " + vacancy;
  }

  private static void awaitStandby(Server primary, String condition) throws Exception {
    Waiting.until(
        "a standby with " + condition,
        () -> !primary.query("select 1 from pg_stat_replication where " + condition).isEmpty());
  }
}
