package dev.linden.examples;

import dev.linden.Linden;
import dev.linden.Space;
import dev.linden.Template;
import dev.linden.Tuple;
import dev.linden.observe.LindenMetrics;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.Collections;
import java.util.List;

/** Each step is counted in Micrometer. */
public final class Metering {

  private Metering() {}

  public static void main(String[] args) {
    MeterRegistry registry = new SimpleMeterRegistry();
    try (Space space =
        Linden.at(args.length > 0 ? args[0] : "mem:").observe(new LindenMetrics(registry)).open()) {
      space.putAll(Collections.nCopies(3, Tuple.of("kind", "mail")));
      space.take(Template.of("kind", "mail")).done();

      for (String event : List.of("put", "taken", "done")) {
        System.out.println(
            event + ": " + registry.get("linden.steps").tag("event", event).counter().count());
      }
    }
  }
}
