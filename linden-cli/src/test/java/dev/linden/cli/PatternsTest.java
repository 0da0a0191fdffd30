package dev.linden.cli;

import static dev.linden.cli.Spawned.until;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Keys, gathers, sets of takes and calls. */
class PatternsTest extends InProcess {

  @Test
  void secondPutWithAKeyNamesTheFirst() {
    Result first = linden("put kind=a --key k");
    String id = first.text("/id");
    assertThat(first.lines()).containsExactly("{\"id\":\"" + id + "\"}");
    assertThat(linden("put kind=b --key k").lines())
        .containsExactly("{\"id\":\"" + id + "\",\"duplicate\":true}");
    assertThat(onScreen("put kind=b --key k").out()).contains("Put nothing", id);
    assertThat(count("--state all")).isOne();
  }

  @Test
  void keyFieldSkipsDuplicatesWithinAFileAndAcrossLoads() {
    String load = "put kind=a --file - --records --key-field id";
    Result first = piping("{\"id\":1} {\"id\":\"b\"} {\"id\":1}", load);
    assertThat(first.each("/duplicate")).containsExactly("", "", "true");
    assertThat(first.each("/id").get(2)).isEqualTo(first.each("/id").get(0));
    Result second = piping("{\"id\":\"b\"} {\"id\":1} {\"id\":1970670598291982290}", load);
    assertThat(second.err()).matches("linden: put 1 tuple in \\S+, and skipped 2 duplicates\n");
    assertThat(linden("ls").each("/key"))
        .containsExactly("\"1\"", "\"b\"", "\"1970670598291982290\"");
  }

  @Test
  void keyFieldOfATupleIsInItsDataOrElseItsTags() {
    piping(
            "{\"tags\":{\"id\":1},\"data\":{\"id\":2}} {\"tags\":{\"id\":3},\"data\":[4]}",
            "put --file - --key-field id")
        .lines();
    assertThat(linden("ls").each("/key")).containsExactly("\"2\"", "\"3\"");
  }

  @ParameterizedTest
  @ValueSource(strings = {"{}", "{\"id\":null}", "{\"id\":[1]}", "{\"id\":\"\"}", "7"})
  void recordWithNoUsableKeyLoadsNothing(String bad) {
    piping("{\"id\":1}\n" + bad, "put kind=a --file - --records --key-field id")
        .isRefusal(2, "line 2: ", "key");
    assertThat(folder).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "kind=total|--after|kind=part|job=7|--priority|1",
        "kind=total|--after|kind=part job=7",
        "--after|{\"kind\":\"part\",\"job\":7}|kind=total"
      })
  void gatherWaitsForJustItsOwnParts(String arguments) {
    linden("put kind=part job=7");
    linden("put kind=part job=8");
    String id = linden("put", arguments.split("\\|")).text("/id");
    assertThat(linden("take kind=total").status()).isOne();
    assertThat(linden("why", id).each("/cause")).startsWith("\"after\"");
    linden("take kind=part job=7 --consume").lines();
    assertThat(linden("take kind=total").each("/tuple/tags"))
        .containsExactly("{\"kind\":\"total\"}");
  }

  @Test
  void andTakesAJoinedSetOrNothingAndDoneCommitsIt() {
    linden("put kind=order order=1");
    linden("put kind=order order=2");
    linden("put kind=payment order=2 cleared=true");
    linden("put kind=stock order=2 cleared=false");
    String take = "take kind=order --and kind=payment cleared=true --on order --and kind=stock";
    assertThat(linden(take + " cleared=true")).isEqualTo(new Result(1, "", ""));
    assertThat(count("--state claimed")).isZero();
    Result set = linden(take);
    assertThat(set.each("/tuple/tags/kind"))
        .containsExactly("\"order\"", "\"payment\"", "\"stock\"");
    assertThat(set.each("/tuple/tags/order")).containsOnly("2");
    linden("done --put {\"tags\":{\"kind\":\"parcel\"}}", receipts(set)).lines();
    assertThat(linden("ls").each("/tags/kind")).containsExactly("\"order\"", "\"parcel\"");
  }

  @Test
  void doneOfASetWithOneLostClaimChangesNothing() {
    linden("put kind=a");
    linden("put kind=b");
    String[] receipts = receipts(linden("take kind=a --and kind=b"));
    linden("release", receipts[1]).lines();
    linden("done --put {\"tags\":{\"kind\":\"c\"}}", receipts).isRefusal(3);
    assertThat(count("--state done")).isZero();
    assertThat(count("kind=c")).isZero();
  }

  private static String[] receipts(Result claims) {
    return claims.json().stream()
        .map(claim -> claim.get("receipt").asString())
        .toArray(String[]::new);
  }

  private Result callAnsweredBy(String work) {
    linden("dials --slots 8").lines();
    CompletableFuture<Result> call = inBackground("call kind=q --data 7 --attempts 1 --wait 1m");
    until(() -> count("kind=q") == 1);
    linden("work kind=q --drain --data " + work);
    return call.join();
  }

  @Test
  void callPrintsWhatAScriptRepliesAndLeavesNothing() {
    Result reply = callAnsweredBy("--reply --emit from=sed -- sed s/7/49/");
    assertThat(List.of(reply.text("/data"), reply.text("/tags/from"))).containsExactly("49", "sed");
    assertThat(count("--state ready,delayed,claimed,dead")).isZero();
  }

  @Test
  void callWhoseRequestDiesSaysWhy() {
    callAnsweredBy("--reply -- false").isRefusal(5, "exit status 1");
    assertThat(count("--state ready,delayed,claimed,dead")).isZero();
  }

  @Test
  void callThatNobodyAnswersIsStatusOne() {
    linden("call kind=q --wait 50ms").isRefusal(1, "no reply came in 50ms", "no live worker");
    assertThat(count("--state ready,delayed,claimed,dead")).isZero();
  }

  @Test
  void replyRunsNothingForATupleThatIsNoRequest() {
    linden("put kind=q");
    assertThat(linden("work kind=q --drain --reply -- touch", folder + "/ran").status())
        .isEqualTo(5);
    assertThat(linden("ls --state dead").text("/error")).contains("no request of a call");
    assertThat(folder.resolve("ran")).doesNotExist();
  }
}
