package dev.linden.facts.datalog;

import dev.linden.Linden;
import dev.linden.Space;
import dev.linden.facts.Database;
import dev.linden.facts.Edn;
import dev.linden.facts.FactStream;
import dev.linden.facts.Facts;
import dev.linden.facts.Query;
import dev.linden.internal.value.Order;
import java.util.Collection;
import java.util.stream.Stream;

/** Streams in memory, and a small family to ask about. */
final class Example implements AutoCloseable {

  private final Space space = Linden.open("mem:");
  private final Facts facts = Facts.on(space);
  private int streams;

  FactStream stream(String... transactions) {
    FactStream stream = facts.stream("s" + streams++);
    Stream.of(transactions).forEach(stream::transact);
    return stream;
  }

  Database of(String... transactions) {
    return stream(transactions).database();
  }

  Database family() {
    return of(
        """
        [{:db/ident :name :db/unique :db.unique/identity}
         {:db/ident :parent :db/valueType :db.type/ref}
         {:db/ident :eyes :db/valueType :db.type/ref}
         {:db/ident :likes :db/cardinality :db.cardinality/many}
         {:db/ident :friend :db/valueType :db.type/ref :db/cardinality :db.cardinality/many}
         {:db/ident :home :db/valueType :db.type/ref :db/isComponent true}
         {:db/ident :green} {:db/ident :brown}]""",
        """
        [{:db/id "a" :name "Ada" :age 70 :eyes :green :likes ["tea" "maths"] :friend ["b"]
          :home {:street "Elm"}}
         {:db/id "b" :name "Bo" :age 40 :eyes :brown :likes ["tea"] :parent "a" :friend ["a" "c"]}
         {:db/id "c" :name "Cy" :age 40 :eyes :green :parent "a" :admin false}
         {:db/id "d" :name "Di" :age 10 :parent "b" :admin true :nick "D"}]""");
  }

  /** Nodes with a {@code :number} from 1, each with the one before it as its {@code :parent}. */
  Database chain(int length) {
    StringBuilder nodes = new StringBuilder("[{:db/id \"1\" :number 1}");
    for (int n = 2; n <= length; n++) {
      nodes.append("{:db/id \"%s\" :number %s :parent \"%s\"}".formatted(n, n, n - 1));
    }
    return of(
        "[{:db/ident :number :db/unique :db.unique/identity} {:db/ident :parent :db/valueType :db.type/ref}]",
        nodes + "]");
  }

  /** A query's rows as EDN, in order of value. */
  static String ask(String query, Object... inputs) {
    return sorted(Query.of(query).run(inputs).rows());
  }

  static String sorted(Collection<?> rows) {
    return Edn.print(rows.stream().sorted(Order::compare).toList());
  }

  @Override
  public void close() {
    facts.close();
    space.close();
  }
}
