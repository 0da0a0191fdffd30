package dev.linden.bench.trial;

import dev.linden.internal.engine.LocalSpace;
import dev.linden.internal.sql.postgres.PostgresProvider;
import dev.linden.internal.store.StoreSpec;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;

/**
 * Some of the nodes that drain one backlog. Only whoever drives them all knows when it is empty.
 */
public final class Crowd implements Dialogue {

  private final List<LindenQueue> nodes = new ArrayList<>();
  private final List<ClaimCounter> counters = new ArrayList<>();
  private Tally tally = new Tally(0);
  private long compiledBefore;

  public static void main(String[] args) {
    Dialogue.hold(new Crowd());
  }

  @Override
  public Figures answer(Request request) {
    switch (request.task()) {
      case "open" -> open(request.text(0), request.number(1), request.number(2));
      case "work" -> {
        compiledBefore = compilerMillis();
        nodes.forEach(node -> node.work(tally::ran));
      }
      case "progress" -> {}
      case "finish" -> nodes.forEach(LindenQueue::finish);
      case "close" -> {
        return close();
      }
      default -> throw request.unknown();
    }
    return Figures.of("runs", (long) tally.runs());
  }

  // What Linden.open does, with a counter between the engine and the store.
  private void open(String url, int count, int jobs) {
    tally = new Tally(jobs);
    StoreSpec spec = new StoreSpec(url, null, StoreSpec.DEFAULT_NAME, true, null);
    for (int i = 0; i < count; i++) {
      ClaimCounter counter = new ClaimCounter(new PostgresProvider().open(spec).orElseThrow());
      counters.add(counter);
      nodes.add(new LindenQueue(new LocalSpace(counter, "bench")));
    }
  }

  private Figures close() {
    Figures figures =
        Figures.of("runs", (long) tally.runs())
            .with("compilerMillis", compilerMillis() - compiledBefore)
            .with("jobs", Base64.getEncoder().encodeToString(tally.jobs().toByteArray()))
            .with("won", counters.stream().mapToLong(counter -> counter.won.sum()).sum())
            .with("lost", counters.stream().mapToLong(counter -> counter.lost.sum()).sum());
    nodes.forEach(LindenQueue::close);
    nodes.clear();
    counters.clear();
    return figures;
  }

  private static long compilerMillis() {
    return ManagementFactory.getCompilationMXBean().getTotalCompilationTime();
  }
}
