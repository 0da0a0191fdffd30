package dev.linden.bench;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** Rows 1 and 2: no-op jobs on PostgreSQL, beside Graphile Worker. */
final class Throughput {

  private static final int JOBS = 400_000;

  /** At its defaults Graphile Worker runs one job at a time, so it is given fewer. */
  private static final int JOBS_AT_DEFAULTS = 5_000;

  private Throughput() {}

  static List<Measurement> drain(Arena arena) {
    Map<String, ToDoubleFunction<String>> contenders = new LinkedHashMap<>();
    contenders.put(
        Arena.LINDEN,
        url -> {
          arena.java(Trial.class, "put", url, JOBS);
          return arena.java(Trial.class, "drain", url, JOBS);
        });
    for (int size : List.of(2_000, 5_000)) {
      String settings =
          "{\"concurrentJobs\":24,\"maxPoolSize\":25,\"localQueue\":{\"size\":"
              + size
              + "},\"completeJobBatchDelay\":0,\"failJobBatchDelay\":0}";
      contenders.put(
          "Graphile Worker, local queue " + size, url -> graphileDrain(arena, url, JOBS, settings));
    }
    contenders.put(
        "Graphile Worker, defaults", url -> graphileDrain(arena, url, JOBS_AT_DEFAULTS, "{}"));
    return List.of(
        Measurement.againstBest("drain 400,000 no-op jobs", "jobs/s", arena.medians(contenders)));
  }

  static List<Measurement> put(Arena arena) {
    Map<String, ToDoubleFunction<String>> contenders = new LinkedHashMap<>();
    contenders.put(Arena.LINDEN, url -> arena.java(Trial.class, "put", url, JOBS));
    contenders.put("Graphile Worker", url -> graphile(arena, "put", url, JOBS, "{}"));
    return List.of(
        Measurement.againstBest(
            "put 400,000 jobs in batches of 1,000", "jobs/s", arena.medians(contenders)));
  }

  private static double graphileDrain(Arena arena, String url, int jobs, String settings) {
    graphile(arena, "put", url, jobs, "{}");
    return graphile(arena, "drain", url, jobs, settings);
  }

  private static double graphile(Arena arena, String task, String url, int jobs, String settings) {
    return arena.node("graphile.js", task, url.replaceFirst("^jdbc:", ""), jobs, settings);
  }
}
