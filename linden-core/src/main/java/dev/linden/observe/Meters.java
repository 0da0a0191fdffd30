package dev.linden.observe;

import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The meters of one space, which leave their registry together. Thread-safe. */
final class Meters {

  private final Tags tags;
  private final List<Meter> registered = new ArrayList<>();
  private MeterRegistry registry;

  Meters(MeterRegistry registry, String space) {
    this.registry = registry;
    this.tags = Tags.of("space", space);
  }

  Tags tags(String... more) {
    return tags.and(more);
  }

  synchronized <M extends Meter> M add(Function<MeterRegistry, M> register) {
    M meter = register.apply(registry);
    registered.add(meter);
    return meter;
  }

  synchronized void close() {
    registered.forEach(registry::remove);
    registered.clear();
    // The last commits come after this. An empty composite takes their meters, and keeps nothing.
    registry = new CompositeMeterRegistry();
  }
}
