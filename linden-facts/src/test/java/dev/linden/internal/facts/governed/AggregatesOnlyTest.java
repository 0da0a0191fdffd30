package dev.linden.internal.facts.governed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.linden.AccessException;
import dev.linden.facts.Changes;
import dev.linden.facts.Database;
import dev.linden.facts.Edn;
import dev.linden.facts.Entity;
import dev.linden.facts.Facts;
import dev.linden.testkit.TestSpace;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class AggregatesOnlyTest {
  private static final Charter THREES = Charter.parse("{:group 3 :by [:team :site :skill]}");
  private static final String TOTAL = "[:find [(count ?e) (sum ?p)] :where [?e :pay ?p]]";

  private final Facts facts = Facts.on(new TestSpace());

  @AfterEach
  void close() {
    facts.close();
  }

  /** Three cells of three, and Ada, who is alone in hers. */
  private Database staff(String name, long ada, long... pay) {
    Changes changes =
        Changes.of(
            Entity.of(
                "name", "Ada", "team", "red", "site", "Rome", "pay", ada, "skill", List.of("c")));
    for (int i = 0; i < pay.length; i++) {
      changes.add(
          Entity.of(
              "name",
              "p" + i,
              "team",
              i < 3 ? "red" : "blue",
              "site",
              i < 6 ? "Oslo" : "Rome",
              "pay",
              pay[i],
              "skill",
              List.of("c", "go")));
    }
    facts.stream(name).transact(changes);
    return facts.stream(name).database();
  }

  private Database staff() {
    return staff("staff", 7777, 10, 10, 40, 100, 200, 300, 1000, 2000, 3000);
  }

  private static String ask(Database whole, String query, Charter... charters) {
    return ask(whole, query, new AtomicLong(), charters);
  }

  private static String ask(Database whole, String query, AtomicLong fuel, Charter... charters) {
    Disclosure disclosure = new Disclosure(List.of(charters), () -> {});
    List<?> inputs = query.contains(":in") ? List.of(List.of(1L, 2L, 3L)) : List.of();
    return disclosure.ask(
        query,
        Map.of("$", disclosure.veil(whole)),
        inputs,
        100,
        fuel::addAndGet,
        run -> Edn.print(run.collect().value()));
  }

  private static final List<String> ADMITTED =
      List.of(
          TOTAL,
          "[:find ?t (avg ?p) (count ?p) :with ?e :where [?e :pay ?p] [?e :team ?t] :order-by ?t]",
          "[:find ?s (sum ?p) :with ?e :where [?e :pay ?p] [?e :skill ?s] :order-by ?s]",
          "[:find (sum ?p) . :with ?e :where [?e :pay ?p] [?e :skill]]",
          "[:find (sum ?p) . :with ?e :where [?e :pay ?p] (not [?e :team \"red\"] [?e :site \"Rome\"])]",
          "[:find (sum ?p) . :with ?e :where [?e :pay ?p] (or [?e :team \"red\"] [?e :site \"Rome\"])]",
          "[:find ?u (count ?e) :where [?e :site ?s] [(upper-case ?s) ?u] :order-by ?u]",
          "[:find ?t (sum ?p) :with ?e :where [?e :pay ?p] [?e :team ?t] :order-by (sum ?p) :desc :limit 1]",
          "[:find (count ?e) . :where [?e :pay] [(range 5) [?copy ...]]]");

  @Test
  void answersAreThoseOfPlainDatalogOverTheLargeCells() {
    Database whole = staff();
    facts.stream("staff")
        .transact(
            Changes.of()
                .retract(
                    Entity.numbered(
                        (Long) whole.query("[:find ?e . :where [?e :name \"Ada\"]]").value())));
    for (String query : ADMITTED) {
      assertThat(ask(whole, query, THREES))
          .as(query)
          .isEqualTo(facts.stream("staff").database().query(query).toString());
    }
    assertThat(ask(whole, TOTAL, THREES)).isEqualTo("[9 6660]");
  }

  @Test
  void nothingDependsOnSingleValuesWhileTheSumsOfCellsStayTheSame() {
    Database one = staff();
    Database other = staff("other", 1, 59, 0, 1, 200, 200, 200, 5999, -4, 5);
    for (String query : ADMITTED) {
      AtomicLong spent = new AtomicLong();
      AtomicLong spentOnOther = new AtomicLong();
      assertThat(ask(one, query, spent, THREES)).isEqualTo(ask(other, query, spentOnOther, THREES));
      assertThat(spent).hasValue(spentOnOther.get());
    }
  }

  @Test
  void smallGroupIsInNoAnswerHoweverItIsRepeated() {
    Database whole = staff();
    String ada = "[?e :pay ?p] [?e :team \"red\"] [?e :site \"Rome\"]";
    assertThat(ask(whole, "[:find (avg ?p) :with ?e :where " + ada + "]", THREES)).isEqualTo("[]");
    assertThat(ask(whole, "[:find ?i (avg ?p) :with ?e :in $ [?i ...] :where " + ada + "]", THREES))
        .isEqualTo("[]");
    assertThat(ask(whole, TOTAL, Charter.parse("{:group 2 :by [:name]}"))).isEqualTo("nil");
    assertThat(ask(whole, "[:find (sum ?n) :with ?e :where [?e :name ?n]]", THREES))
        .isEqualTo("[]");
  }

  @Test
  void narrowerCharterBringsNoSmallGroupBack() {
    Database whole = staff();
    assertThat(ask(whole, TOTAL, THREES.with("{:by []}"))).isEqualTo("[10 14437]");
    assertThat(ask(whole, TOTAL, THREES, THREES.with("{:by []}"))).isEqualTo("[9 6660]");
    assertThat(ask(whole, TOTAL, THREES, THREES.with("{:by [:team] :group 4}")))
        .isEqualTo("[6 6600]");
    assertThat(ask(whole, TOTAL, THREES, THREES.with("{:where [[?e :team \"red\"]]}")))
        .isEqualTo("[3 60]");
    assertThat(
            ask(whole, TOTAL, THREES, THREES.with("{:where [[?e :team] (not [?e :name \"p0\"])]}")))
        .isEqualTo("[9 6660]");
    assertThat(ask(whole, TOTAL, THREES, THREES.with("{:attributes [:name]}"))).isEqualTo("nil");
  }

  @Test
  void whatCouldSingleOutIsRefusedWithItsPlaceAndReason() {
    Database whole = staff();
    String[][] refused = {
      {"(min ?p) :with ?e", "", "min can give"},
      {"(max 3 ?p) :with ?e", "", "max can give"},
      {"(median ?p) :with ?e", "", "median"},
      {"(distinct ?p) :with ?e", "", "distinct"},
      {"(sample 1 ?p) :with ?e", "", "sample"},
      {"(variance ?p) :with ?e", "", "variance"},
      {"?p (count ?e)", "", "?p is protected"},
      {"?e (sum ?p)", "", "?e is protected"},
      {"(pull ?e [*])", "", "pull"},
      {"(sum ?p)", "", "add :with ?e"},
      {"(sum ?e)", "", "count the entity"},
      {"(avg ?p) :with ?e ?i", "[(range 9) [?i ...]]", "several times"},
      {"(avg ?p) :with ?e", "[?other :team]", "same variable"},
      {"(avg ?p) :with ?e", "[?e :team ?e]", "?e is protected"},
      {"(avg ?p) :with ?e", "[?e :team ?p]", "?p is protected"},
      {"(avg ?p) :with ?e :in $ [?e ...]", "", "?e is protected"},
      {"(sum ?w) :with ?e", "[(* ?p ?p) ?w]", "just as a pattern gives it"},
      {"(sum ?p) :with ?e", "[(!= ?e 12)]", "?e is protected"},
      {"(sum ?p) :with ?e", "(not [?e :name \"Ada\"])", "one protected attribute"},
      {"(count ?e)", "[(> ?p 5000)]", "?p is protected"},
      {"(count ?e)", "[(/ 1 (- ?p 7777)) ?x]", "?p is protected"},
      {"(count ?e)", "[(get-else $ ?e :pay 0) ?x]", "no function or subquery"},
      {"(count ?e)", "[?e ?a ?v]", "a pattern is"},
      {"(count ?e)", "[?e :team _ ?tx]", "no transaction"},
      {"(count ?e)", "(rich ?e)", "rules"},
      {"?all (count ?e)", "[(q [:find ?v :where [_ :pay ?v]] $) ?all]", "no function or subquery"},
      {"?one (count ?e)", "[(get-else $ 0 :pay 0) ?one]", "no function or subquery"},
    };
    for (String[] each : refused) {
      assertThatThrownBy(
              () ->
                  ask(
                      whole,
                      "[:find %s :where [?e :pay ?p] %s]".formatted(each[0], each[1]),
                      THREES))
          .as("%s %s", each[0], each[1])
          .isInstanceOf(AccessException.class)
          .hasMessageContainingAll("line 1, column", each[2]);
    }
    assertThatThrownBy(() -> ask(whole, "[:find (count ?e) :where [?e :pay 7777]]", THREES))
        .hasMessageContaining("selects by a protected value");
    Database view = new Disclosure(List.of(THREES), () -> {}).veil(whole);
    assertThatThrownBy(view::history).hasMessageContaining("present");
    assertThatThrownBy(() -> view.asOf(1)).hasMessageContaining("present");
  }
}
