package dev.linden.cli;

import static dev.linden.cli.FactsTest.NAMES;
import static dev.linden.cli.FactsTest.PEOPLE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The files and folders of {@code transact} and {@code query}. */
class FactFilesTest extends InProcess {

  @Test
  void filesAreReadAsEditorsSaveThem() throws IOException {
    String saved = "\uFEFF" + PEOPLE.replace("\n", "\r\n");
    for (Charset charset : List.of(UTF_8, UTF_16LE, StandardCharsets.UTF_16BE)) {
      Path data = Files.writeString(folder.resolve("my data.edn"), saved, charset);
      Path query = Files.writeString(folder.resolve("q.edn"), "\uFEFF" + NAMES + "\r\n", charset);
      linden("transact --stream " + charset, data.toString()).lines();
      assertThat(linden("query --stream " + charset + " --file", query.toString()).lines())
          .containsExactly("[\"Ada\"]", "[\"Zoë\"]");
    }
    assertThat(piping(NAMES, "query - --stream UTF-8").lines()).hasSize(2);
  }

  @Test
  void neitherLookingNorABadFileCreatesASpace() throws IOException {
    Path latin = Files.writeString(folder.resolve("l.edn"), PEOPLE, StandardCharsets.ISO_8859_1);

    linden("query --stream people", NAMES).isRefusal(4, "space.db");
    linden("streams").isRefusal(4);
    linden("query", "[:find ?a\n :where [?a").isRefusal(2, "the query: line 2");
    linden("transact --stream people", latin.toString()).isRefusal(2, "l.edn", "line 3", "UTF-8");
    linden("transact --stream people missing.edn").isRefusal(2, "missing.edn");
    linden("transact --stream people", "[{:a/b 1}]").isRefusal(2, "pipe");
    piping("[{:a 1}", "transact --stream people -").isRefusal(2, "standard input: line 1");
    piping("", "transact --stream people -").isRefusal(2, "standard input");
    piping("[]", "transact --stream a/b -").isRefusal(2, "cannot name a stream");
    assertThat(space()).doesNotExist();
  }

  @Test
  void importKeepsItsOwnDate() {
    String dated = "[{:db/id \"datomic.tx\" :db/txInstant #inst \"2001\"} {:person/name \"Ada\"}]";

    assertThat(piping(dated, "transact --stream people -").text("/at")).startsWith("2001");
    assertThat(linden("query --stream people --as-of 2002-01-01", NAMES).lines()).hasSize(1);
  }

  @Test
  void streamsInAFolderNeedNoSpace() {
    String place = "--folder " + folder.resolve("facts");

    linden("query --stream people " + place, NAMES).isRefusal(4, "no folder");
    piping(PEOPLE, "transact --stream people - " + place).lines();
    assertThat(linden("query --stream people " + place, NAMES).lines()).hasSize(2);
    linden("query " + place, NAMES).isRefusal(2, "no space");
    assertThat(space()).doesNotExist();
  }

  @Test
  void mistypedAttributeOrForgottenStreamIsNotedAndNoError() {
    piping(PEOPLE, "transact --stream people -").lines();
    var mistyped = linden("query --stream people", "[:find ?n :where [_ :person/nmae ?n]]");

    assertThat(mistyped.status()).isZero();
    assertThat(mistyped.err()).contains("no attribute :person/nmae. The nearest is :person/name");
    assertThat(linden("query", NAMES).err()).contains("the space has no attribute :person/name");
  }

  @Test
  void sourceThatIsNoStreamTakesTuplesAsAnArgument() {
    piping(PEOPLE, "transact --stream people -").lines();
    String rated = "[:find ?r :in $ $ratings :where [_ :person/name ?n] [$ratings ?n ?r]]";

    assertThat(linden("query --stream people --arg", "[[\"Ada\" 9]]", rated).lines())
        .containsExactly("[9]");
    linden("query --stream people", rated).isRefusal(2, "there is no source $ratings", "$people");
  }
}
