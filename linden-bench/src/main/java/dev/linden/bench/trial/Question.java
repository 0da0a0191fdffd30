package dev.linden.bench.trial;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A query of row 13, or of the shapes beyond it.
 *
 * @param entityColumns how many of the first columns are entities, whose numbers differ by database
 */
public record Question(String name, int entityColumns, String query, @Nullable String rules) {

  public static final List<Question> ROW =
      List.of(
          new Question("one clause", 1, "[:find ?e :where [?e :name \"Ivan\"]]"),
          new Question("two clauses", 1, "[:find ?e ?a :where [?e :name \"Ivan\"] [?e :age ?a]]"),
          new Question(
              "three clauses",
              1,
              "[:find ?e ?a :where [?e :name \"Ivan\"] [?e :age ?a] [?e :sex :male]]"),
          new Question(
              "four clauses",
              1,
              """
              [:find ?e ?l ?a
               :where [?e :name "Ivan"] [?e :last-name ?l] [?e :age ?a] [?e :sex :male]]"""),
          new Question("a range", 1, "[:find ?e ?s :where [?e :salary ?s] [(> ?s 50000)]]"),
          new Question(
              "a value join",
              1,
              """
              [:find ?e ?l ?a
               :where [?i :name "Ivan"] [?i :age ?a] [?e :age ?a] [?e :last-name ?l]]"""),
          closure("the closure of a tree", ":child"),
          closure("the closure of chains", ":next"));

  public static final List<Question> BEYOND =
      List.of(
          new Question(
              "one person", 0, "[:find ?n ?a :where [?e :salary 5000] [?e :name ?n] [?e :age ?a]]"),
          new Question(
              "distinct values", 0, "[:find ?n ?l :where [?e :name ?n] [?e :last-name ?l]]"),
          new Question(
              "aggregates by group",
              0,
              "[:find ?a (count ?e) (sum ?s) (max ?s) :where [?e :age ?a] [?e :salary ?s]]"),
          new Question(
              "not",
              1,
              """
              [:find ?e
               :where [?e :name "Ivan"] (not-join [?e] [?e :friend ?f] [?f :sex :male])]"""),
          new Question(
              "or",
              1,
              "[:find ?e ?s :where (or [?e :name \"Ivan\"] [?e :age 30]) [?e :salary ?s]]"),
          new Question(
              "friends of friends",
              2,
              "[:find ?e ?g :where [?e :name \"Ivan\"] [?e :friend ?f] [?f :friend ?g]]"),
          new Question(
              "triangles",
              3,
              "[:find ?a ?b ?c :where [?a :friend ?b] [?b :friend ?c] [?c :friend ?a]]"),
          new Question(
              "functions",
              1,
              """
              [:find ?e ?label
               :where [?e :age ?a] [(mod ?a 10) ?r] [(zero? ?r)] [?e :name ?n] [(str ?n ?a) ?label]]"""),
          new Question("any attribute", 1, "[:find ?e (count ?a) :where [?e :age 30] [?e ?a]]"),
          new Question(
              "pull", 0, "[:find (pull ?e [:name :salary {:friend [:age]}]) :where [?e :age 30]]"),
          new Question(
              "all that one person reaches",
              1,
              "[:find ?b :in $ % :where [?a :salary 5000] (reaches ?a ?b)]",
              "[[(reaches ?a ?b) [?a :friend ?b]] [(reaches ?a ?b) (reaches ?a ?m) [?m :friend ?b]]]"));

  private Question(String name, int entityColumns, String query) {
    this(name, entityColumns, query, null);
  }

  private static Question closure(String name, String edge) {
    return new Question(
        name,
        2,
        "[:find ?a ?b :in $ % :where (reaches ?a ?b)]",
        "[[(reaches ?a ?b) [?a %s ?b]] [(reaches ?a ?b) [?a %s ?m] (reaches ?m ?b)]]"
            .formatted(edge, edge));
  }
}
