package dev.linden.facts.datalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.linden.facts.Database;
import dev.linden.facts.EdnException;
import dev.linden.facts.Query;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueryFaultsTest {

  private static final Example EXAMPLE = new Example();
  private static final Database FAMILY = EXAMPLE.family();

  @AfterAll
  static void close() {
    EXAMPLE.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          42                                                | 1  | a query is a vector
          [:where [?e :age]]                                | 1  | needs something to :find
          [:find ?e :were [?e :age]]                        | 11 | :were is no part of a query
          [:find e :where [?e :age]]                        | 8  | a variable such as ?x was expected
          [:find ?x :where [?e :age]]                       | 8  | nothing in :where or :in binds ?x
          [:find ?e :with ?w :where [?e :age]]              | 17 | binds ?w
          [:find ?e :where ?e :limit 1]                     | 18 | a clause such as
          [:find ?e :where [?e name ?n]]                    | 22 | name cannot be a value
          [:find ?e :where [?e "name" ?n]]                  | 22 | an attribute is a keyword
          [:find ?e :where [?e :parent [:age 40]]]          | 30 | needs a unique attribute
          [:find ?e :where [?e :age 1 2 3 4 5]]             | 18 | at most six places
          [:find ?e :where [$x ?e :age]]                    | 19 | there is no source $x: use one of $
          [:find ?e :in $ ?x :where [?e :age ?x]]           | 17 | takes the inputs [$, ?x], but was given 1
          [:find ?e :where [?e :age] [(= ?aeg 1)]]          | 28 | needs ?aeg
          [:find ?e :where [?e :age] (not [?e :friend ?f])] | 28 | needs ?f
          [:find ?e :where (or [?e :age] [?f :age])]        | 32 | the same variables
          [:find ?e :where (or-join [?e] [?e :age] [?f :age])] | 18 | needs ?e
          [:find ?e :where (or-join [[?e]] [?e :age])]      | 18 | needs ?e
          [:find ?e :where [?e :age ?a] (> ?a 1)]           | 31 | write a predicate as [(> ...)]
          [:find ?x :where [(System/exit 1) ?x]]            | 19 | there is no function named System/exit
          [:find ?x :where [(inc 1 2) ?x]]                  | 19 | inc takes 1 arguments, not 2
          [:find ?x :where [(inc "a") ?x]]                  | 18 | a number was expected, but this is "a"
          [:find ?x :where [(ground 1) [?x ?y]]]            | 18 | a vector of 2 was expected
          [:find ?x :where [(ground 1) [?x [?y]]]]          | 30 | is not a binding
          [:find ?x :where [(re-find "(a" "a") ?x]]         | 18 | regex: missing closing )
          [:find (total ?e) :where [?e :age]]               | 8  | is no aggregate
          [:find (sum ?n) :where [_ :name ?n]]              | 8  | a number was expected
          [:find ?e :keys a b :where [?e :age]]             | 11 | 1 different keys
          [:find ?e :where [?e :age ?a] :order-by ?a]       | 41 | takes elements of :find
          [:find ?e :where [?e :age] :limit -1]             | 28 | one whole number
          [:find (pull ?e [name]) :where [?e :age]]         | 18 | is no part of a pull pattern
          """)
  void aFaultIsGivenItsPlaceAndCause(String query, int column, String cause) {
    assertThatThrownBy(() -> Query.of(query).run(FAMILY))
        .isInstanceOf(EdnException.class)
        .hasMessageStartingWith("line 1, column " + column + ": ")
        .hasMessageContaining(cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          [(r ?x) [?x :age]]                                 | rules go in one more [ ]
          [[(r ?x ?y) [?x :age ?y]]]                         | r takes 2 arguments, not 1
          [[(r ?x) [?x :age]] [(r ?x ?y) [?x :age ?y]]]      | an earlier rule of this name has 1
          [[(r ?x) (s ?x)]]                                  | there is no rule named s
          [[(r ?x) [?x :age] (not (s ?x))] [(s ?x) (r ?x)]]  | depends on its own negation
          [[(r [?x]) [?x :age]]]                             | needs ?e
          [[(r ?x) [?x :age] [(> ?y 1)]] [(r ?x) (r ?x)]]    | [(> ?y 1)] needs ?y
          """)
  void aFaultInTheRulesIsNamed(String rules, String cause) {
    for (String bound : rules.contains("[?x])") ? List.of("") : List.of("", "[?e :age]")) {
      assertThatThrownBy(
              () -> Query.of("[:find ?e :in $ % :where (r ?e) " + bound + "]").run(FAMILY, rules))
          .isInstanceOf(EdnException.class)
          .hasMessageContaining(cause);
    }
  }

  @Test
  void placesAreTheSameWithAByteOrderMarkAndCarriageReturns() {
    assertThatThrownBy(() -> Query.of("\uFEFF[:find ?e\r\n :where\r\n  [(> ?e 1)]]").run(FAMILY))
        .hasMessageStartingWith("line 3, column 3: ");
  }

  @Test
  void aDamagedQueryIsAnsweredOrRefusedWithAPlace() {
    String[] words =
        """
        [ :find ?n ( max 2 ?a ) ( pull ?e [ * { :friend 2 } [ :age :as "x" ] ] ) :with ?p :in $ % [ ?z ... ]
          :where [ ?e :name ?n ] [ ?e ?k ?a ?tx ] ( r ?e ?p ) [ ( get-else $ ?e :nick 0 ) ?g ]
          ( not-join [ ?e ] [ ?e :admin true ] ) ( or [ ( < ?z 2 ) ] ( and [ ( = ?z nil ) ] ) )
          [ ( range ?z ) [ ?i ... ] ] :order-by ?n :desc :limit 3 ]"""
            .split("\\s+");
    String rules = "[[(r ?a ?b) [?a :parent ?b]] [(r ?a ?b) (r ?a ?m) (r ?m ?b)]]";
    Random random = new Random(5);
    int answered = 0;
    for (int i = 0; i < 3_000; i++) {
      String[] damaged = words.clone();
      for (int changes = 0; changes <= i % 2; changes++) {
        int place = random.nextInt(words.length);
        String other = words[random.nextInt(words.length)];
        damaged[place] =
            "[](){}".contains(words[place])
                ? words[place]
                : "[](){}".contains(other) ? List.of("", "[]", "()", "{}").get(i % 4) : other;
      }
      try {
        answered +=
            Query.of(String.join(" ", damaged)).run(FAMILY, rules, List.of(1, 2)).rows().isEmpty()
                ? 0
                : 1;
      } catch (EdnException refused) {
        assertThat(refused.line()).isOne();
      }
    }
    assertThat(answered).isBetween(100, 2_900);
  }
}
