package dev.linden.examples;

import static java.time.Duration.ofSeconds;

import dev.linden.Entry;
import dev.linden.Linden;
import dev.linden.Space;
import dev.linden.Template;
import dev.linden.Tuple;

/** A request with a reply, which leaves nothing behind. */
public final class Calling {

  private Calling() {}

  public static void main(String[] args) {
    try (Space space = Linden.open(args.length > 0 ? args[0] : "mem:")) {

      space
          .worker("shouter")
          .on(
              Template.of("kind", "shout"),
              job -> job.reply(Tuple.of("kind", "shouted").data(job.dataAs(String.class) + "!")))
          .start();

      Entry reply =
          space.call(Tuple.of("kind", "shout").data("hello"), ofSeconds(30)).orElseThrow();

      System.out.println(reply.data());
      System.out.println("left: " + space.count(Template.any()));
    }
  }
}
