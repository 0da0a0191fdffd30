package dev.linden.bench.peers;

import dev.linden.bench.arena.Program;

/** The settings of Graphile Worker, for {@code peers/graphile.js}. */
public final class Graphile {

  public static final Entrant DEFAULTS = at("defaults", "{}");
  public static final Entrant QUEUE_2000 = batching(2_000);
  public static final Entrant QUEUE_5000 = batching(5_000);
  public static final Entrant QUEUE_20000 = batching(20_000);

  /** For jobs that trickle in: it fetches them in batches, and not at each notification. */
  public static final Entrant DELAYED_FETCH =
      at(
          "local queue 2000, delayed fetch",
          """
          {"concurrentJobs": 24, "maxPoolSize": 32,
           "localQueue": {"size": 2000, "refetchDelay": {"durationMs": 100, "threshold": 1000}},
           "completeJobBatchDelay": 50, "failJobBatchDelay": 50}\
          """);

  /** For the shortest wait: completions are few, and out of the way. */
  public static final Entrant LATE_COMPLETION =
      at(
          "late completion",
          """
          {"completeJobBatchDelay": 250, "failJobBatchDelay": 250}\
          """);

  private Graphile() {}

  private static Entrant batching(int size) {
    return at(
        "local queue " + size,
        """
        {"concurrentJobs": 24, "maxPoolSize": 25, "localQueue": {"size": %d},
         "completeJobBatchDelay": 0, "failJobBatchDelay": 0}\
        """
            .formatted(size));
  }

  private static Entrant at(String name, String settings) {
    return new Entrant("Graphile Worker, " + name, Program.script("node", "graphile.js", settings));
  }
}
