package dev.linden.internal.facts.governed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.linden.AccessException;
import dev.linden.facts.Answer;
import dev.linden.facts.Database;
import dev.linden.facts.Datom;
import dev.linden.facts.Edn;
import dev.linden.facts.Entity;
import dev.linden.facts.FactStream;
import dev.linden.facts.Facts;
import dev.linden.facts.Query;
import dev.linden.testkit.TestSpace;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A view answers as a stream would in which the hidden values are others, or were never there. */
class ViewTest {
  private static final Charter OSLO =
      Charter.parse(
          "{:attributes [:name :friend :site :email :db/ident :db/txInstant] :where [(or [?e :site \"Oslo\"] [?e :db/ident])]}");

  private final Facts facts = Facts.on(new TestSpace());

  @AfterEach
  void close() {
    facts.close();
  }

  /** Streams with different secrets have the same entities and transactions. */
  private Database world(String secret, int pay, int further) {
    FactStream stream = facts.stream(secret);
    stream.transact(
        "[{:db/ident :email :db/unique :db.unique/identity} {:db/ident :ssn-%s :db/unique :db.unique/identity}]"
            .formatted(secret));
    stream.transact(
        """
        [{:db/id "a" :name "Ada" :site "Oslo" :email "ada" :pay %2$d :ssn-%1$s "%1$s" :db/provenance "h"}
         {:db/id "h" :name "%1$s" :site "%1$s" :email "%1$s" :pay 1 :only-hidden "%1$s"}
         {:name "Bo" :site "Oslo" :email "bo" :pay %2$d}]"""
            .formatted(secret, pay));
    stream.transact(
        "[[:db/add [:email \"ada\"] :friend {:db/id [:email \"%1$s\"]}]]".formatted(secret));
    stream.transact(
        "[{:email \"bo\" :name \"Bob\" :friend {:email \"ada\"}} {:email \"%1$s\" :friend {:email \"ada\"}}]"
            .formatted(secret));
    stream.transact("[{:email \"ada\" :pay %d}]".formatted(pay + 1));
    for (int i = 0; i < further; i++) {
      stream.add(Entity.of("name", secret + i, "site", "Rome"));
    }
    return stream.database();
  }

  private static Database veil(Database whole, Charter... charters) {
    return new Disclosure(List.of(charters), () -> {}).veil(whole);
  }

  /** All that the asker gets: the rows, the cost and the plan, or the error. */
  private static String observed(Database view, String query) {
    try {
      Answer answer = view.query(query);
      return answer + " " + answer.steps() + Query.of(query).explain(view);
    } catch (IllegalArgumentException e) {
      return String.valueOf(e.getMessage());
    }
  }

  @Test
  void holdersFilterCannotComputeWithoutEndButTheOwnersIsFree() {
    Database whole = world("alpha", 100, 0);
    String costly =
        ":where [[?e :site] [(range 60) [?i ...]] [(range 60) [?j ...]] [(* ?i ?j ?e) ?k] [(< ?k 0)]]";
    Charter owners = Charter.parse("{:fuel 2000}");
    assertThatThrownBy(() -> veil(whole, owners, owners.with("{" + costly + "}")))
        .isInstanceOf(AccessException.class)
        .hasMessageContaining("more steps than a run has fuel");
    assertThat(
            veil(whole, owners.with("{" + costly + "}"))
                .query("[:find ?e :where [?e :site]]")
                .rows())
        .isEmpty();
  }

  @Test
  void answersCostsPlansAndErrorsDoNotDependOnWhatIsHidden() {
    Database one = world("alpha", 100, 0);
    Database other = world("omega", 900, 40);
    List<UnaryOperator<Database>> times =
        List.of(
            now -> now,
            Database::history,
            now -> now.asOf(3),
            now -> now.since(2),
            now -> now.asOf(4).history());
    for (String query :
        List.of(
            "[:find ?e ?a ?v ?tx ?added ?m :where [?e ?a ?v ?tx ?added ?m] [(!= ?a :db/txInstant)]]",
            "[:find ?p :where [_ :pay ?p]]",
            "[:find ?n :where [_ :name ?n] [(> ?n \"B\")]]",
            "[:find ?n :where [?e :name ?n] (not [?e :pay 101])]",
            "[:find ?n :where [?e :name ?n] [(missing? $ ?e :ssn-alpha)]]",
            "[:find ?p :where [?e :name] [(get-else $ ?e :pay 0) ?p]]",
            "[:find (pull ?e [* {:friend [*]} {:_friend [*]}]) :where [?e :name]]",
            "[:find (pull ?e [*]) :where [(range 30) [?e ...]]]",
            "[:find ?n :where [[:email \"alpha\"] :name ?n]]",
            "[:find ?n :where [[:ssn-alpha \"alpha\"] :name ?n]]",
            "[:find ?e :where (or [?e :only-hidden \"alpha\"] [?e :only-hidden 1])]",
            "[:find ?i :where [_ :db/ident ?i]]",
            "[:find ?h :where [?e :name] [?e :db/hash ?h]]",
            "[:find (count ?tx) :where [?tx :db/txInstant]]",
            "[:find ?x :where [_ :site ?s] [(!= ?s \"Oslo\")] [(inc ?s) ?x]]",
            "[:find ?r :where [(q '[:find ?p :where [_ :pay ?p]] $) ?r]]")) {
      for (UnaryOperator<Database> time : times) {
        assertThat(observed(time.apply(veil(one, OSLO)), query))
            .as(query)
            .isEqualTo(observed(time.apply(veil(other, OSLO)), query));
      }
      assertThat(observed(one, query))
          .as("unveiled, %s", query)
          .isNotEqualTo(observed(other, query));
    }
  }

  @Test
  void whatIsShownCanBeJoinedPulledAndReadInThePast() {
    Database view = veil(world("alpha", 100, 0), OSLO);
    assertThat(
            view.query(
                "[:find ?a ?b :in $ % :where (knows ?x ?y) [?x :name ?a] [?y :name ?b]]",
                "[[(knows ?x ?y) [?x :friend ?y]] [(knows ?x ?y) [?x :friend ?z] (knows ?z ?y)]]"))
        .hasToString("[[\"Bob\" \"Ada\"]]");
    assertThat(
            Edn.print(view.pull("[:name :pay {:_friend [:name]}]", Entity.having("email", "ada"))))
        .contains("Ada", "Bob")
        .doesNotContain("pay", "alpha");
    assertThat(view.query("[:find ?n :where [[:only-hidden 1] :name ?n]]")).hasToString("[]");
    assertThat(view.history().query("[:find [?n ...] :where [_ :name ?n] :order-by ?n]"))
        .hasToString("[\"Ada\" \"Bo\" \"Bob\"]");
    assertThat(view.query("[:find [?tx ...] :where [?tx :db/txInstant] :order-by ?tx]").value())
        .isEqualTo(LongStream.of(1, 2, 3, 4).map(Datom::transaction).boxed().toList());
  }

  @Test
  void laterFilterSeesOnlyWhatTheEarlierShows() {
    Database whole = world("alpha", 100, 0);
    String names = "[:find [?n ...] :where [_ :name ?n]]";
    assertThat(veil(whole, OSLO, OSLO.with("{:where [[?e :pay 101]]}")).query(names))
        .hasToString("[]");
    assertThat(veil(whole, OSLO, OSLO.with("{:where [[?e :email \"ada\"]]}")).query(names))
        .hasToString("[\"Ada\"]");
  }

  @Test
  void filterThatFailsQuotesNoValue() {
    Database whole = world("alpha", 100, 0);
    assertThatThrownBy(
            () -> veil(whole, Charter.parse("{:where [[?e :only-hidden ?v] [(pos? ?v)]]}")))
        .isInstanceOf(AccessException.class)
        .hasMessageNotContaining("alpha")
        .hasNoCause();
  }
}
