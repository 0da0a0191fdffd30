package dev.linden.examples;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import dev.linden.Linden;
import dev.linden.Space;
import dev.linden.Template;
import dev.linden.Tuple;
import dev.linden.Worker;

/** A standby worker gets nothing while the primary keeps up, and everything once it is gone. */
public final class Failover {

  private Failover() {}

  public static void main(String[] args) {
    try (Space space = Linden.open(args.length > 0 ? args[0] : "mem:")) {

      Template reports = Template.of("kind", "report");
      Worker primary =
          space
              .worker("primary")
              .rank(0)
              .on(reports, job -> job.put(Tuple.of("kind", "printed")))
              .start();
      space
          .worker("standby")
          .rank(1)
          .on(reports, job -> job.put(Tuple.of("kind", "printed")))
          .start();
      Tuple report = Tuple.of("kind", "report").patience(ofMinutes(1));

      space.put(report);
      System.out.println(
          "printed by "
              + space.consume(Template.of("kind", "printed"), ofSeconds(30)).orElseThrow().putBy());

      primary.close();
      space.put(report);
      System.out.println(
          "printed by "
              + space.consume(Template.of("kind", "printed"), ofSeconds(30)).orElseThrow().putBy());
    }
  }
}
