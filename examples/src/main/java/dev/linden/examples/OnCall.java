package dev.linden.examples;

import dev.linden.Linden;
import dev.linden.Space;
import dev.linden.Template;
import dev.linden.Tuple;
import java.util.UUID;

/** Why is it stuck? Because "42" is not 42. And it holds a secret, so it is erased. */
public final class OnCall {

  private OnCall() {}

  public static void main(String[] args) {
    try (Space space = Linden.open(args.length > 0 ? args[0] : "mem:")) {

      space.worker("shipper").on(Template.of("kind", "ship", "depot", 42), job -> {}).start();
      UUID stuck = space.put(Tuple.of("kind", "ship", "depot", "42").data("password: hunter2"));

      space.why(stuck).forEach(reason -> System.out.println(reason.text()));

      space.erase(stuck);
      System.out.println(space.find(stuck).orElseThrow().tuple());
    }
  }
}
