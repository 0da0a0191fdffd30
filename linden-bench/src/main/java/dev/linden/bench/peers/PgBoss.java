package dev.linden.bench.peers;

import dev.linden.bench.arena.Program;

/** The settings of pg-boss, for {@code peers/pg-boss.js}. */
public final class PgBoss {

  public static final Entrant DEFAULTS = at("defaults", "{}");

  public static final Entrant BATCHES =
      at(
          "batches of 2000",
          """
          {"boss": {"max": 32},
           "work": {"batchSize": 2000, "localConcurrency": 2, "burstWhenBatchFull": true,
                    "pollingIntervalSeconds": 0.5}}\
          """);

  private PgBoss() {}

  private static Entrant at(String name, String settings) {
    return new Entrant("pg-boss, " + name, Program.script("node", "pg-boss.js", settings));
  }
}
