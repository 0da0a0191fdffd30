package dev.linden.facts.datalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.linden.Symbol;
import dev.linden.facts.Answer;
import dev.linden.facts.Database;
import dev.linden.facts.Edn;
import dev.linden.facts.Query;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PullTest {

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
          Bo  | [:name :nick :unheard-of]                  | {:name "Bo"}
          Di  | [*]                                        | {:db/id N :admin true :age 10 :name "Di" :nick "D" :parent {:db/id N}}
          Di  | ["*" {:parent [:name]} [:age :as "years"]] | {:db/id N :admin true "years" 10 :name "Di" :nick "D" :parent {:name "Bo"}}
          Ada | [:eyes :home]                              | {:eyes {:db/id N :db/ident :green} :home {:db/id N :street "Elm"}}
          Ada | [{:_parent [:name]}]                       | {:_parent [{:name "Bo"} {:name "Cy"}]}
          Ada | [{:home [{:_home [:name]}]}]               | {:home {:_home {:name "Ada"}}}
          Ada | [(:likes :limit 1) (default :nick "-") (:admin :default false)] | {:likes ["maths"] :nick "-" :admin false}
          Ada | [{(limit :_parent 1) [:age]}]              | {:_parent [{:age 40}]}
          Ada | [{:_parent [:nick]}]                       | nil
          Di  | [:name {:parent ...}]                      | {:name "Di" :parent {:name "Bo" :parent {:name "Ada"}}}
          Di  | [:name {:parent 1}]                        | {:name "Di" :parent {:name "Bo"}}
          Ada | [:name {:friend ...}]                      | {:name "Ada" :friend [{:name "Bo" :friend [{:name "Ada"} {:name "Cy"}]}]}
          """)
  void pulls(String name, String pattern, String expected) {
    Answer written =
        Query.of("[:find (pull ?e " + pattern + ") . :in $ ?n :where [?e :name ?n]]")
            .run(FAMILY, name);
    Answer given =
        Query.of("[:find (pull $ ?e shape) . :in $ ?e shape]")
            .run(FAMILY, List.of(new Symbol("name"), name), pattern);
    assertThat(Edn.read(written.toString().replaceAll("(:db/id) \\d+", "$1 N")))
        .isEqualTo(Edn.read(expected));
    assertThat(given.value()).isEqualTo(written.value());
  }

  @Test
  void givesAThousandValuesUnlessTheLimitIsLifted() {
    Database many =
        EXAMPLE.of(
            "[{:db/ident :n :db/cardinality :db.cardinality/many}]",
            "[{:n " + LongStream.range(0, 1_200).boxed().toList() + "}]");
    Map<?, ?> pulled =
        (Map<?, ?>)
            Query.of("[:find (pull ?e [[:n :as 1] [:n :as 2 :limit nil]]) . :where [?e :n]]")
                .run(many)
                .value();
    assertThat((List<?>) pulled.get(1L)).hasSize(1_000);
    assertThat((List<?>) pulled.get(2L)).hasSize(1_200);
  }

  @Test
  void refusesAHistoryAndEndlessDepth() {
    Query query = Query.of("[:find (pull ?e [:number {:parent ...}]) :where [?e :number 500]]");
    Database chain = EXAMPLE.chain(500);
    assertThatThrownBy(() -> query.run(chain.history()))
        .hasMessageContaining("pull needs one point in time");
    assertThatThrownBy(() -> query.run(chain)).hasMessageContaining("over the limit of 200 levels");
  }
}
