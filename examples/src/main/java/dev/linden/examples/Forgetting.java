package dev.linden.examples;

import static java.time.Duration.ofSeconds;

import dev.linden.Claim;
import dev.linden.Dials;
import dev.linden.Linden;
import dev.linden.Space;
import dev.linden.Template;
import dev.linden.Tuple;
import java.util.UUID;

/** With slots of a second, finished work is soon forgotten, and unfinished work is carried on. */
public final class Forgetting {

  private Forgetting() {}

  public static void main(String[] args) throws InterruptedException {
    try (Space space = Linden.open(args.length > 0 ? args[0] : "mem:")) {

      space.dials(new Dials(2, ofSeconds(1)));
      UUID waiting = space.put(Tuple.of("kind", "someday"));
      space.put(Tuple.of("kind", "now"));
      Claim finished = space.take(Template.of("kind", "now"));
      finished.done();

      while (space.find(finished.id()).isPresent()) {
        Thread.sleep(100);
      }
      System.out.println("the finished tuple is forgotten");
      System.out.println("the other is " + space.find(waiting).orElseThrow().state());
    }
  }
}
