package dev.linden.examples;

import dev.linden.Linden;
import dev.linden.Space;
import dev.linden.facts.Claims;
import dev.linden.facts.Directory;
import dev.linden.facts.Entity;
import dev.linden.facts.Facts;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** Agents advertise, and claim a task in their own streams. A live query says who has it. */
public final class Volunteering {

  private Volunteering() {}

  public static void main(String[] args) throws InterruptedException {
    try (Space space = Linden.open(args.length > 0 ? args[0] : "mem:");
        Facts facts = Facts.on(space)) {

      Directory directory = facts.directory();
      BlockingQueue<String> holders = new LinkedBlockingQueue<>();
      directory
          .discover("[:find ?s :where [?a :agent/speaks \"fr\"] [?a :agent/stream ?s]]")
          .watch(claims -> Claims.winner(claims, "translate").orElse("nobody"), holders::add);
      System.out.println(holders.take() + " has it");

      for (String agent : List.of("ann", "bob")) {
        directory.advertise(agent, Entity.of("agent/speaks", "fr"), agent + ".work");
        facts.stream(agent + ".work").transact(Claims.claim("translate"));
      }
      System.out.println(holders.take() + " has it");

      facts.stream("ann.work").transact(Claims.release("translate"));
      System.out.println(holders.take() + " has it");
    }
  }
}
