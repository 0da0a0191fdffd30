package dev.linden.internal.server.board;

import static org.assertj.core.api.Assertions.assertThat;

import dev.linden.facts.Changes;
import dev.linden.facts.Entity;
import dev.linden.internal.desk.Following;
import dev.linden.internal.desk.Ledger;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class FactsPageTest extends OnBoard {
  private static final String NAMES = "[:find ?n :where [_ :person/name ?n]]";

  @BeforeEach
  void write() {
    server.facts().stream("people")
        .add(Entity.of("person/name", "<b>Ada</b>\u202E", "person/born", 1815));
    server.facts().stream("people").add(Entity.of("person/name", "Bo", "person/born", 1990));
    server.facts().stream("secret").add(Entity.of("secret/word", "x"));
  }

  @Test
  void rowsStayTextAndEveryFieldCounts() {
    assertThat(ada.open("/facts", "q", NAMES, "streams", "people", "asOf", "1").all("#answer td"))
        .containsExactly("<b>Ada</b>\\u202e");
    String born = "[:find ?b :in $ ?n :where [?p :person/name ?n] [?p :person/born ?b]]";
    assertThat(
            ada.open("/facts", "q", born, "streams", "people", "args", "\"Bo\"").all("#answer td"))
        .containsExactly("1990");
    assertThat(ada.open("/facts", "q", NAMES, "streams", "people", "explain", "on").text("#plan"))
        .contains(":person/name");

    ada.open("/facts", "q", "[:find ?p :where [?p :person/bron]]", "streams", "people");
    assertThat(ada.text("p.note")).endsWith("The nearest is :person/born");

    ada.open("/facts", "q", "[:find ?x", "streams", "people");
    assertThat(ada.status()).isEqualTo(400);
    assertThat(ada.text("#problem")).contains("line 1");
    assertThat(ada.text("textarea")).isEqualTo("[:find ?x");
  }

  @Test
  void everyExampleAndAttributeLeadsToRows() {
    space.put(JOB);
    space.take(JOBS).fail("no");

    for (String stream : List.of("", "people")) {
      List<String> links =
          ada.open("/facts", "streams", stream)
              .page
              .select("#examples a, #attributes a")
              .eachAttr("href");
      assertThat(links).hasSize(stream.isEmpty() ? 2 : 4);
      server.facts().stream("people").transact(Changes.of().by("ada"));
      links.forEach(link -> assertThat(ada.get(link).all("#answer td")).as(link).isNotEmpty());
    }
  }

  @Test
  void viewerLearnsOnlyOfGrantedStreamsAndOfTheirRefusals() {
    Following refused = new Following("https://hq", "x", Following.State.REFUSED, "it is forked");
    new Ledger(server.facts()).write(Map.of("hq.x", refused, "hq.secret", refused));
    Visitor bo = signedIn("bo", "query:people", "query:hq.x");

    assertThat(bo.open("/facts").page.html()).contains("people").doesNotContain("secret");
    assertThat(bo.text("#streams li:first-child")).contains("hq.x", "refused", "it is forked");
    assertThat(bo.text("#nav .badge")).isEqualTo("1");
    bo.open("/facts", "q", NAMES, "streams", "secret");
    assertThat(bo.status()).isEqualTo(403);
    assertThat(bo.page.html()).doesNotContain("secret/word");
    assertThat(stranger.get("/spaces/default/facts").path()).isEqualTo("/sign-in");
  }
}
