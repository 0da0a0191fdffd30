package dev.linden.observe;

import dev.linden.Stats;
import dev.linden.Stats.Backlog;
import dev.linden.internal.thread.Loop;
import dev.linden.internal.thread.Outage;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.TimeGauge;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;

/** Gauges that show the last {@link Stats}, which a thread of their own reads now and then. */
final class BacklogGauges {

  /** The pause after a scan is at least this many times as long as the scan. */
  private static final int REST = 20;

  private static final Backlog EMPTY = new Backlog(0, 0, 0, 0, 0, Duration.ZERO);

  private final Supplier<Stats> stats;
  private final Meters meters;
  private final Labels kinds;
  private final Duration interval;
  private final LongSupplier nanoTime;
  private final Loop loop = new Loop("linden-metrics", this::refresh);
  private final Outage outage = new Outage("reading the backlog for its gauges");
  private final Set<String> shown = new HashSet<>();
  private volatile Map<String, Backlog> backlogs = Map.of();
  private volatile Duration overdue = Duration.ZERO;
  private volatile long readAt;
  private volatile boolean stopped;

  BacklogGauges(
      Supplier<Stats> stats,
      Meters meters,
      Labels kinds,
      Duration interval,
      LongSupplier nanoTime) {
    this.stats = stats;
    this.meters = meters;
    this.kinds = kinds;
    this.interval = interval;
    this.nanoTime = nanoTime;
    this.readAt = nanoTime.getAsLong();
    time("linden.rotation.overdue", "How long rotation has been due", meters.tags(), () -> overdue);
    time(
        "linden.stats.age",
        "How long ago the gauges were read from the store",
        meters.tags(),
        () -> Duration.ofNanos(nanoTime.getAsLong() - readAt));
  }

  void start() {
    loop.start();
  }

  void stop() {
    stopped = true;
    loop.stop();
  }

  /** Returns how many nanoseconds to pause for. If it fails, the gauges keep their values. */
  long refresh() {
    long start = nanoTime.getAsLong();
    try {
      show(stats.get());
    } catch (RuntimeException e) {
      if (!stopped) {
        outage.failed(e);
      }
      return interval.toNanos();
    }
    outage.succeeded();
    readAt = nanoTime.getAsLong();
    return Math.max(interval.toNanos(), REST * (readAt - start));
  }

  private void show(Stats latest) {
    Map<String, Backlog> labelled = new HashMap<>();
    latest
        .kinds()
        .forEach((kind, backlog) -> labelled.merge(kinds.of(kind), backlog, BacklogGauges::sum));
    backlogs = labelled;
    overdue = latest.ring().overdue();
    for (String kind : labelled.keySet()) {
      if (shown.add(kind)) {
        register(kind);
      }
    }
  }

  private static Backlog sum(Backlog one, Backlog other) {
    return new Backlog(
        one.ready() + other.ready(),
        one.delayed() + other.delayed(),
        one.claimed() + other.claimed(),
        one.dead() + other.dead(),
        one.unserved() + other.unserved(),
        Collections.max(List.of(one.oldestReady(), other.oldestReady())));
  }

  private void register(String kind) {
    Tags tags = meters.tags("kind", kind);
    Supplier<Backlog> backlog = () -> backlogs.getOrDefault(kind, EMPTY);
    Map.<String, ToLongFunction<Backlog>>of(
            "ready", Backlog::ready,
            "delayed", Backlog::delayed,
            "claimed", Backlog::claimed,
            "dead", Backlog::dead)
        .forEach(
            (state, depth) ->
                count(
                    "linden.tuples",
                    "Unfinished tuples",
                    tags.and("state", state),
                    () -> depth.applyAsLong(backlog.get())));
    count(
        "linden.unserved",
        "Ready tuples that no live worker matches",
        tags,
        () -> backlog.get().unserved());
    time(
        "linden.oldest.ready",
        "The longest that a ready tuple has waited",
        tags,
        () -> backlog.get().oldestReady());
  }

  private void count(String name, String description, Tags tags, Supplier<Number> value) {
    meters.add(Gauge.builder(name, value).description(description).tags(tags)::register);
  }

  private void time(String name, String description, Tags tags, Supplier<Duration> value) {
    meters.add(
        TimeGauge.builder(name, () -> value.get().toMillis(), TimeUnit.MILLISECONDS)
                .description(description)
                .tags(tags)
            ::register);
  }
}
