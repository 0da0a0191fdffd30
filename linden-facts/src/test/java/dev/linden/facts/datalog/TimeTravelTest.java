package dev.linden.facts.datalog;

import static dev.linden.facts.datalog.Example.ask;
import static dev.linden.facts.datalog.Example.sorted;
import static org.assertj.core.api.Assertions.assertThat;

import dev.linden.Linden;
import dev.linden.Space;
import dev.linden.facts.Answer;
import dev.linden.facts.Database;
import dev.linden.facts.FactStream;
import dev.linden.facts.Facts;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class TimeTravelTest {

  private final Space space = Linden.open("mem:");
  private final Facts facts = Facts.on(space);
  private final FactStream stream = facts.stream("s");

  @AfterEach
  void close() {
    facts.close();
    space.close();
  }

  @Test
  void patternThatKnowsItsTransactionAgreesWithAScanInEveryView() {
    Random random = new Random(3);
    for (FactStream each : List.of(stream, facts.stream("other"))) {
      each.transact("[{:one 0 :many [0]} {:one 0} {:one 0}]");
      for (int t = 2; t <= 24; t++) {
        each.transact(
            "[[:db/add %s :one %s] [:db/add 1 :many %s] [:db/retract 1 :many %s]]"
                .formatted(
                    random.nextInt(1, 4), random.nextInt(3), random.nextInt(5), random.nextInt(5)));
        if (t % 10 == 0) {
          each.publish();
        }
      }
    }
    Database now = stream.database();
    Database merged = facts.merge(name -> true).database();
    for (Database view :
        List.of(
            now,
            now.asOf(14),
            now.since(7),
            now.history(),
            now.since(7).asOf(22).history(),
            merged,
            merged.history())) {
      List<List<Object>> all =
          view.query("[:find ?tx ?e ?a ?v ?op :where [?e ?a ?v ?tx ?op]]").rows();
      for (Object tx : all.stream().map(row -> row.get(0)).distinct().toList()) {
        assertThat(ask("[:find ?tx ?e ?a ?v ?op :in $ ?tx :where [?e ?a ?v ?tx ?op]]", view, tx))
            .isEqualTo(sorted(all.stream().filter(row -> row.get(0).equals(tx)).toList()));
      }
      assertThat(
              ask("[:find ?tx ?e ?a ?v ?op :where [?tx :db/txInstant] [?e ?a ?v ?tx ?op]]", view))
          .isEqualTo(sorted(all));
    }
  }

  @Test
  void whatOneTransactionSaidIsFoundWithoutReadingTheOthers() {
    stream.transact("[" + "{:n 1}".repeat(5_000) + "]");
    stream.transact("[{:n 2}]");

    Answer answer = stream.database().query("[:find ?v . :where [(t->tx 2) ?tx] [_ :n ?v ?tx]]");
    assertThat(answer.value()).isEqualTo(2L);
    assertThat(answer.steps()).isLessThan(100);
  }

  @Test
  void lookupRefWorksInAViewFromBeforeItsAttributeWasMadeUnique() {
    stream.transact("[{:key 1 :n 1}]");
    stream.transact("[{:db/ident :key :db/unique :db.unique/identity} {:key 1 :n 2}]");

    assertThat(ask("[:find ?n :where [[:key 1] :n ?n]]", stream.database().asOf(1)))
        .isEqualTo("[[1]]");
  }

  @Test
  void getElseInAHistoryGivesNoRetractedValue() {
    stream.transact("[{:n 1 :gone 1}]");
    stream.transact("[[:db/add 1 :n 2] [:db/retract 1 :gone 1]]");

    assertThat(
            ask(
                "[:find ?n ?g :where [(get-else $ 1 :n 0) ?n] [(get-else $ 1 :gone 0) ?g]]",
                stream.database().history()))
        .isEqualTo("[[2 0]]");
  }
}
