package dev.linden.facts.datalog;

import dev.linden.Symbol;
import dev.linden.facts.Edn;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * A few random facts. An entity is written as its lookup ref, which is the same in any database.
 */
record World(List<List<Object>> facts) {

  static final int ENTITIES = 8;
  static final int NUMBERS = 5;

  static final String SCHEMA =
      Stream.of(
              ":id :db/unique :db.unique/identity|long|one",
              ":age|long|one",
              ":score|long|many",
              ":name|string|one",
              ":parent|ref|one",
              ":friend|ref|many")
          .map(
              line ->
                  "{:db/ident %s :db/valueType :db.type/%s :db/cardinality :db.cardinality/%s}"
                      .formatted((Object[]) line.split("\\|")))
          .collect(Collectors.joining(" ", "[", "]"));

  static World of(Random random) {
    Set<List<Object>> facts = new LinkedHashSet<>();
    for (long id = 0; id < ENTITIES; id++) {
      facts.add(List.of(entity(id), new Symbol("id"), id));
      for (String attribute :
          List.of("age", "score", "score", "name", "parent", "friend", "friend")) {
        Object value =
            switch (attribute) {
              case "name" -> "n" + random.nextInt(3);
              case "parent", "friend" -> entity(random.nextInt(ENTITIES));
              default -> (long) random.nextInt(NUMBERS);
            };
        if (random.nextInt(4) > 0) {
          facts.add(List.of(entity(id), new Symbol(attribute), value));
        }
      }
    }
    return new World(List.copyOf(facts));
  }

  static Object entity(long id) {
    return List.of(new Symbol("id"), id);
  }

  String[] transactions() {
    return new String[] {
      SCHEMA,
      Edn.print(
          LongStream.range(0, ENTITIES).mapToObj(id -> Map.of(new Symbol("id"), id)).toList()),
      Edn.print(
          facts.stream()
              .map(fact -> List.of(new Symbol("db/add"), fact.get(0), fact.get(1), fact.get(2)))
              .toList())
    };
  }
}
