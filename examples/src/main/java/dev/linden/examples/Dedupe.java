package dev.linden.examples;

import dev.linden.Linden;
import dev.linden.Space;
import dev.linden.Template;
import dev.linden.Tuple;
import java.util.List;

/** A webhook that is delivered twice makes one job. */
public final class Dedupe {

  private Dedupe() {}

  public static void main(String[] args) {
    try (Space space = Linden.open(args.length > 0 ? args[0] : "mem:")) {

      Tuple refund = Tuple.of("kind", "refund").key("event-8841");

      for (int delivery = 1; delivery <= 2; delivery++) {
        System.out.println("duplicate: " + space.offer(List.of(refund)).get(0).duplicate());
      }
      System.out.println("refunds: " + space.count(Template.of("kind", "refund")));
    }
  }
}
