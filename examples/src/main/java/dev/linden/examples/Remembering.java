package dev.linden.examples;

import dev.linden.Linden;
import dev.linden.Space;
import dev.linden.facts.Changes;
import dev.linden.facts.Database;
import dev.linden.facts.Entity;
import dev.linden.facts.FactStream;
import dev.linden.facts.Facts;
import dev.linden.facts.Trait;

/** What is known, what was believed before, and who said so. */
public final class Remembering {

  private Remembering() {}

  public static void main(String[] args) {
    try (Space space = Linden.open(args.length > 0 ? args[0] : "mem:");
        Facts facts = Facts.on(space)) {

      FactStream people = facts.stream("people");
      people.transact(Changes.of().declare("person/name", Trait.IDENTITY));
      long then = people.add(Entity.of("person/name", "Ada", "person/city", "London")).t();
      people.transact(
          Changes.of()
              .from(Entity.of("source/name", "a letter"))
              .add(Entity.having("person/name", "Ada"), "person/city", "Paris"));

      Database now = people.database();
      String city = "[:find ?city . :where [_ :person/city ?city]]";
      String source = "[:find ?name . :where [_ :person/city _ _ _ ?m] [?m :source/name ?name]]";
      System.out.println("now: " + now.query(city));
      System.out.println("before: " + now.asOf(then).query(city));
      System.out.println("said by: " + now.query(source));
    }
  }
}
