package dev.linden.examples;

import dev.linden.Linden;
import dev.linden.Schedule;
import dev.linden.Space;
import dev.linden.Template;
import dev.linden.Tuple;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;

/** A tuple for each tick of a cron expression, however many nodes run. */
public final class Scheduling {

  private Scheduling() {}

  public static void main(String[] args) {
    try (Space space = Linden.open(args.length > 0 ? args[0] : "mem:")) {

      space.schedule(
          Schedule.of("pulse", "* * * * * *", Tuple.of("kind", "pulse"))
              .zone(ZoneId.of("Europe/Berlin")));

      Instant first = space.take(Template.of("kind", "pulse")).tag("tick", Instant.class);
      Instant second = space.take(Template.of("kind", "pulse")).tag("tick", Instant.class);
      System.out.println("ticks " + Duration.between(first, second) + " apart");

      space.unschedule("pulse");
    }
  }
}
