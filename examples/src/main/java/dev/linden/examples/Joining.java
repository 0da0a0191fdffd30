package dev.linden.examples;

import dev.linden.Claim;
import dev.linden.Linden;
import dev.linden.Settlement;
import dev.linden.Space;
import dev.linden.TakeAll;
import dev.linden.Template;
import dev.linden.Tuple;
import java.util.List;

/** An order ships when its payment has come, whichever comes first. */
public final class Joining {

  private Joining() {}

  public static void main(String[] args) {
    try (Space space = Linden.open(args.length > 0 ? args[0] : "mem:")) {

      space.put(Tuple.of("kind", "order", "number", 1));
      space.put(Tuple.of("kind", "order", "number", 2));
      space.put(Tuple.of("kind", "payment", "number", 2));

      List<Claim> pair =
          space.takeAll(
              TakeAll.of(Template.of("kind", "order"), Template.of("kind", "payment"))
                  .on("number"));
      Tuple ship = Tuple.of("kind", "ship", "number", pair.get(0).tag("number"));
      space.settle(new Settlement.Done(pair.stream().map(Claim::receipt).toList(), List.of(ship)));

      space.list(Template.any()).forEach(entry -> System.out.println(entry.tags()));
    }
  }
}
