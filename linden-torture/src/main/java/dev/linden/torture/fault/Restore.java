package dev.linden.torture.fault;

import dev.linden.torture.rig.Postgres;
import dev.linden.torture.rig.Rig;
import dev.linden.torture.rig.Server;
import java.util.Random;

/**
 * The database moves to a fresh cluster, by a dump that is taken while clients are shut out. The
 * nodes keep running, with their caches and cursors.
 */
record Restore(Rig rig) implements Fault {

  @Override
  public String inject(Random random) throws Exception {
    Postgres postgres = rig.postgres();
    Server fresh = postgres.newServer();
    // So its transaction ids may be far behind the old cluster's, or far ahead.
    int epoch = random.nextInt(3);
    fresh.create(epoch);
    fresh.start();
    String file = rig.disk().scratch().resolve("dump").toString();
    postgres.shutOut();
    rig.children().run(postgres.primary().client("pg_dump", "-Fc", "-Z0", "-f", file));
    rig.children().run(fresh.client("pg_restore", "--single-transaction", "-dpostgres", file));
    postgres.moveTo(fresh);
    return "into epoch " + epoch;
  }
}
