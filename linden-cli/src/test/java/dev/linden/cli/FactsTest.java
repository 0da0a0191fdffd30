package dev.linden.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.linden.cli.output.Terminal;
import java.io.BufferedReader;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** {@code transact}, {@code query} and {@code streams} on a store. */
class FactsTest extends InProcess {
  static final String PEOPLE =
      """
      ; Two of them.
      [{:db/id "ada" :person/name "Ada" :person/born 1815 :person/role :role/analyst}
       {:person/name "Zoë" :person/born 1990 :person/mentor "ada"}]
      """;
  static final String NAMES = "[:find ?name :where [_ :person/name ?name] :order-by ?name]";

  Result transact(String stream, String edn, String... more) {
    return piping(edn, "transact - --stream " + stream, more);
  }

  List<String> ask(String options, String query, String... more) {
    return linden(
            "query " + options,
            Stream.concat(Stream.of(query), Stream.of(more)).toArray(String[]::new))
        .lines();
  }

  @Test
  void everyFindFormPrintsAJsonArrayForEachRow() {
    Result done = transact("people", PEOPLE);
    assertThat(done.each("/t")).containsExactly("1");

    String where = " :where [?p :person/born 1815] [?p :person/name ?n] [?p :person/role ?r]]";
    for (String find : List.of("?n", "?n .", "[?n ...]", "[?n]", "?n :keys name")) {
      assertThat(ask("--stream people", "[:find " + find + where)).containsExactly("[\"Ada\"]");
    }
    assertThat(
            ask("--stream people", "[:find ?p ?r (pull ?p [:person/name]) (distinct ?n)" + where))
        .containsExactly(
            "[%s,{\"$symbol\":\"role/analyst\"},{\"person/name\":\"Ada\"},[\"Ada\"]]"
                .formatted(done.text("/ids/ada")));
    assertThat(ask("--edn --stream people", "[:find ?n ?r" + where))
        .containsExactly("[\"Ada\" :role/analyst]");
    assertThat(onScreen("query --stream people", "[:find ?n ?r" + where).lines())
        .containsExactly("?n   ?r", "Ada  :role/analyst");
    assertThat(ask("--stream people", "[:find ?p :where [?p :person/born 1]]")).isEmpty();
    assertThat(ask("--stream people --limit 1", NAMES)).containsExactly("[\"Ada\"]");
    assertThat(ask("--stream people --explain", NAMES))
        .anyMatch(line -> line.contains(":person/name"));
  }

  @Test
  void argumentsFollowInAndABareWordIsNotQuietlyNoString() {
    transact("people", PEOPLE).lines();
    String born = "[:find ?b :in $ % ?name :where (born ?name ?b)]";
    String rules = "[[(born ?n ?b) [?p :person/name ?n] [?p :person/born ?b]]]";

    assertThat(ask("--stream people", born, "--arg", rules, "--arg", "\"Zoë\""))
        .containsExactly("[1990]");
    assertThat(ask("--stream people", "[:find ?x :in [?x ...]]", "--arg", "[:a -1.50 nil]"))
        .containsExactlyInAnyOrder("[{\"$symbol\":\"a\"}]", "[-1.50]", "[null]");
    for (String name : List.of("Ada", "Ada King")) {
      linden("query --stream people", born, "--arg", rules, "--arg", name)
          .isRefusal(2, "?name", "--arg '\"" + name + "\"'");
    }
    linden("query --stream people", born).isRefusal(2, "% ?name");
    linden("query --stream people --arg 1", NAMES).isRefusal(2, "no use for --arg");
  }

  @Test
  void streamsAreSourcesByNameAndJoinOnValues() {
    transact("people", PEOPLE).lines();
    transact("notes-1", "[{:note/by \"Ada\" :note/text \"G\"}]").lines();
    transact("notes-2", "[{:note/by \"Zoë\" :note/text \"H\"}]").lines();
    String join =
        "[:find ?b ?x %s :where [$people ?p :person/name ?n] [$people ?p :person/born ?b]"
            + " [$notes ?o :note/by ?n] [$notes ?o :note/text ?x]]";

    for (String in : List.of("", ":in $people $notes", ":in $notes $people")) {
      assertThat(ask("--stream people --stream notes=notes-1", join.formatted(in)))
          .containsExactly("[1815,\"G\"]");
    }
    assertThat(ask("--stream people --stream notes=notes-*", join.formatted(""))).hasSize(2);
    assertThat(
            ask(
                "--stream people",
                "[:find ?n :where [?p :person/born 1815] [$people ?p :person/name ?n]]"))
        .containsExactly("[\"Ada\"]");
    linden("query --stream people --stream notes-1", NAMES).isRefusal(2, "$people");
    assertThat(linden("streams notes-*").each("/stream"))
        .containsExactly("\"notes-1\"", "\"notes-2\"");
    assertThat(linden("streams --verify").each("/t")).containsExactly("1", "1", "1");
  }

  @Test
  void spaceIsTheSourceUnlessAStreamIsNamedAndJoinsWithOne() {
    transact("people", PEOPLE).lines();
    linden("put kind=review for=Ada").lines();

    assertThat(ask("--json", "[:find ?k (count ?t) :where [?t :tag/kind ?k]]"))
        .containsExactly("[\"review\",1]");
    assertThat(
            ask(
                "--stream people",
                "[:find ?b :where [$space _ :tag/for ?n] [?p :person/name ?n] [?p :person/born ?b]]"))
        .containsExactly("[1815]");
    linden("query --history", NAMES).isRefusal(2, ":step/at");
  }

  @Test
  void liveQueryPrintsEachNewAnswerUntilItsReaderLeaves() throws Exception {
    transact("people", PEOPLE).lines();
    String wanted = "[:find ?n :where [$space _ :tag/for ?n] [_ :person/name ?n] :order-by ?n]";
    Pipe pipe = Pipe.open();
    Terminal terminal =
        new Terminal(
            InputStream.nullInputStream(),
            Channels.newOutputStream(pipe.sink()),
            OutputStream.nullOutputStream(),
            false,
            false);
    CompletableFuture<Integer> status =
        CompletableFuture.supplyAsync(
            () -> cli(terminal).run(words("query --watch --stream people", wanted)),
            task -> new Thread(task).start());

    try (BufferedReader answers = new BufferedReader(Channels.newReader(pipe.source(), UTF_8))) {
      assertThat(answers.readLine()).isEqualTo("{\"rows\":[]}");
      linden("put for=Bo").lines();
      linden("put for=Ada").lines();
      assertThat(answers.readLine()).isEqualTo("{\"rows\":[[\"Ada\"]]}");
      transact("people", "[{:person/name \"Bo\"}]").lines();
      assertThat(answers.readLine()).isEqualTo("{\"rows\":[[\"Ada\"],[\"Bo\"]]}");
    }
    linden("put for=Zoë").lines();
    assertThat(status.get()).isZero();
  }

  @Test
  void pastIsReadByTransactionOrByTime() {
    String first = transact("pay", "[{:db/ident :ada :pay/rate 10}]").text("/at");
    transact("pay", "[[:db/retract :ada :pay/rate 10] [:db/add :ada :pay/rate 12]]").lines();
    String rate = "[:find ?r :where [_ :pay/rate ?r]]";

    assertThat(ask("--stream pay", rate)).containsExactly("[12]");
    for (String then : List.of("1", first, "#inst\"" + first + "\"")) {
      assertThat(ask("--stream pay --as-of " + then, rate)).containsExactly("[10]");
    }
    assertThat(ask("--stream pay --as-of 1h", rate)).isEmpty();
    assertThat(ask("--stream pay --since 2", rate)).isEmpty();
    assertThat(ask("--stream pay --history", "[:find ?r ?added :where [_ :pay/rate ?r _ ?added]]"))
        .containsExactlyInAnyOrder("[10,true]", "[10,false]", "[12,true]");
    assertThat(
            ask(
                "--stream pay --stream then=pay@1",
                "[:find ?a ?b :where [$then ?e :pay/rate ?a] [$pay ?e :pay/rate ?b]]"))
        .containsExactly("[10,12]");
    linden("query --stream pay --stream other --as-of 1", rate).isRefusal(2, "people@12");
    linden("query --stream pay --as-of yesterday", rate).isRefusal(2, "--as-of", "2h (ago)");
  }

  @Test
  void repeatedOrOvertakenTransactionAppendsNothing() {
    assertThat(transact("people", PEOPLE, "--id", "import").each("/duplicate")).containsExactly("");
    assertThat(transact("people", PEOPLE, "--id", "import").text("/duplicate")).isEqualTo("true");
    transact("people", "[{:a/b 1}]", "--t", "1").isRefusal(4, "people");
    transact("people", "[{:a/b 1}\n [:db/cas 1]]").isRefusal(2, "standard input", "line 2");
    transact("linden.follows", "[{:a/b 1}]").isRefusal(2, "only Linden");
    assertThat(linden("streams").each("/t")).containsExactly("1");
  }

  @Test
  void runawayQueryEndsAtItsLimitAndPrintsNothing() {
    transact("people", PEOPLE).lines();
    linden(
            "query --stream people --timeout 50ms",
            "[:find (count ?c) :with ?a ?b :where [(range 9999) [?a ...]] [(range 9999) [?b ...]] [(range 9999) [?c ...]]]")
        .isRefusal(5, "limit");
    linden("query --stream peple", NAMES).isRefusal(2, "no stream peple", "people");
  }
}
