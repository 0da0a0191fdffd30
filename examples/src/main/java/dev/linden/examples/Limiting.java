package dev.linden.examples;

import static java.time.Duration.ofSeconds;

import dev.linden.Claim;
import dev.linden.Limit;
import dev.linden.Linden;
import dev.linden.Space;
import dev.linden.Take;
import dev.linden.Template;
import dev.linden.Tuple;
import java.util.List;

/** Each customer's events are taken one at a time and in order; a pause stops them all. */
public final class Limiting {

  private Limiting() {}

  public static void main(String[] args) {
    try (Space space = Linden.open(args.length > 0 ? args[0] : "mem:")) {

      Template events = Template.of("kind", "event");
      space.limit(Limit.of(events).per("customer").inOrder().rate(100, ofSeconds(1)));
      for (String event : List.of("acme opened", "acme closed", "zeta opened")) {
        space.put(Tuple.of("kind", "event", "customer", event.substring(0, 4)).data(event));
      }

      List<Claim> first = space.take(Take.of(events).max(10));
      System.out.println(first.stream().map(Claim::data).toList());
      first.forEach(Claim::done);

      space.pause(events);
      System.out.println(space.take(Take.of(events).max(10)).size() + " while paused");
      space.resume(events);
      System.out.println(space.take(events).data());
    }
  }
}
