package dev.linden.bench.trial;

import dev.linden.Symbol;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;

/** The facts of row 13: people, a tree and some chains. They are the same in every run. */
final class Census {

  private static final List<String> NAMES =
      List.of("Ivan", "Ada", "Bo", "Chidi", "Dara", "Emi", "Femi", "Gus");
  private static final List<String> LAST_NAMES =
      List.of("Alder", "Birch", "Cedar", "Elm", "Hazel", "Oak");
  private static final int BATCH = 1_000;
  private static final int SALARY_STEP = 5;
  private static final int FRIENDS = 2;

  /** Three children each, seven levels down: 21,324 pairs of a node and one below it. */
  private static final int TREE = 3_280;

  private static final int CHAINS = 10;
  private static final int CHAIN = 40;

  private Census() {}

  static String schema() {
    StringBuilder schema = new StringBuilder("[");
    String attribute =
        "{:db/ident :%s :db/valueType :db.type/%s :db/cardinality :db.cardinality/%s}";
    for (String line :
        List.of(
            "name string one",
            "last-name string one",
            "sex keyword one",
            "age long one",
            "salary long one",
            "node long one",
            "child ref many",
            "next ref many",
            "friend ref many")) {
      schema.append(attribute.formatted((Object[]) line.split(" ", -1)));
    }
    return schema.append(']').toString();
  }

  /** In transactions. No two have one salary, so it tells them apart in any database. */
  static List<List<Map<String, Object>>> people(int count) {
    Random random = new Random(13);
    List<Long> salaries =
        new ArrayList<>(LongStream.range(0, count).mapToObj(n -> n * SALARY_STEP).toList());
    Collections.shuffle(salaries, random);
    List<List<Map<String, Object>>> batches = new ArrayList<>();
    for (int n = 0; n < count; n++) {
      if (n % BATCH == 0) {
        batches.add(new ArrayList<>());
      }
      batches
          .get(n / BATCH)
          .add(
              Map.of(
                  "name", NAMES.get(random.nextInt(NAMES.size())),
                  "last-name", LAST_NAMES.get(random.nextInt(LAST_NAMES.size())),
                  "sex", new Symbol(random.nextBoolean() ? "male" : "female"),
                  "age", (long) random.nextInt(100),
                  "salary", salaries.get(n)));
    }
    return batches;
  }

  /** Nodes are numbered downwards from -1, so that no number is also a salary. */
  static String graphs() {
    StringBuilder edn = new StringBuilder("[");
    for (int n = 0; n < TREE + CHAINS * CHAIN; n++) {
      edn.append("[:db/add \"%s\" :node %s]".formatted(n, -1 - n));
      if (n > 0 && n < TREE) {
        edn.append("[:db/add \"%s\" :child \"%s\"]".formatted((n - 1) / 3, n));
      } else if (n > TREE && (n - TREE) % CHAIN > 0) {
        edn.append("[:db/add \"%s\" :next \"%s\"]".formatted(n - 1, n));
      }
    }
    return edn.append(']').toString();
  }

  /** Friendships among people, who are given in order of salary. */
  static String friendships(List<Long> people) {
    Random random = new Random(14);
    StringBuilder edn = new StringBuilder("[");
    for (long person : people) {
      random
          .ints(FRIENDS, 0, people.size())
          .distinct()
          .forEach(
              friend ->
                  edn.append("[:db/add %s :friend %s]".formatted(person, people.get(friend))));
    }
    return edn.append(']').toString();
  }
}
