package dev.linden.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ArgumentsTest extends InProcess {

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          42     | 42
          -1.5   | -1.5
          true   | true
          1970670598291982290000 | 1970670598291982290000
          007    | "007"
          1e5    | "1e5"
          -0     | "-0"
          +1     | "+1"
          True   | "True"
          a=b    | "a=b"
          """)
  void bareValueIsTextUnlessItPrintsBackTheSame(String word, String json) {
    linden("put v=" + word);
    assertThat(linden("read v=" + word).out()).contains("\"tags\":{\"v\":" + json + "}");
  }

  @Test
  void explicitJsonTellsTypesApartAndTakesOperators() {
    linden("put n=42");
    linden("put n:=\"42\"");
    assertThat(linden("ls n:=\"42\"").each("/tags/n")).containsExactly("\"42\"");
    assertThat(linden("ls n:={\"$gt\":1} n:={\"$lt\":50}").each("/tags/n")).containsExactly("42");
  }

  @Test
  void oneJsonArgumentIsNamedOrPositional() {
    linden("put [\"message\",\"hello\"]");
    linden("put {\"kind\":\"a\"}");
    assertThat(linden("read [\"message\",null]").text("/tags/1")).isEqualTo("hello");
    assertThat(linden("read {\"kind\":\"a\"}").text("/tags/kind")).isEqualTo("a");
  }

  @Test
  void spaceAndNameGoBeforeOrAfterTheCommand() {
    String other = folder.resolve("other.db").toString();
    linden("--name put --space", other, "put", "kind=a").lines();
    assertThat(linden("count --name put --space", other).lines()).containsExactly("1");
    assertThat(linden("--space", other, "count", "--name", "put").lines()).containsExactly("1");
    linden("count --space", other).isRefusal(4);
    assertThat(space()).doesNotExist();
  }

  @Test
  void argumentThatStartsWithAnAtSignStaysText() throws IOException {
    String name = "@" + Files.writeString(folder.resolve("name"), "expanded");
    linden("put kind=a --as", name);
    assertThat(linden("ls").text("/putBy")).isEqualTo(name);
  }

  @Test
  void everyOptionOfATupleIsAFlag() {
    linden(
        "put kind=a --ttl 1h --ephemeral --delay 2h --priority -3 --attempts 4 --backoff 5s --lease 6m --timeout 7m");
    assertThat(linden("ls --state delayed").out())
        .contains(
            "\"ttl\":\"1h\",\"ephemeral\":true,\"delay\":\"2h\",\"priority\":-3,\"attempts\":4,\"backoff\":\"5s\",\"lease\":\"6m\",\"timeout\":\"7m\"");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          put                              | nothing to put
          put kind                         | "kind" is not a tag
          put a=1 a=2                      | given twice
          put a=1 --data {oops}            | --data: not valid JSON
          put a=1 --ttl soon               | "soon" is not a duration
          put a=1 --attempts 0             | attempts must be at least 1
          put a=1 --records                | --file
          put a=1 --name Bad               | cannot name a space
          put {"tags":{"a":1},"data":2}    | this is a whole tuple
          put {"a": 1}                     | one JSON argument
          put --file /no/such/file         | /no/such/file
          put a=1 --colour                 | no option "--colour". See linden put --help
          frobnicate                       | no command "frobnicate"
          take a=1 --wait 1s --max 0       | max must be at least 1
          take n>=3 --wait 1s              | $gte
          ls n:={"$near":1}                | $near
          ls --state finished              | "finished" is none of
          ls --since yesterday             | is not a time
          done 17                          | is not a receipt
          cancel --state dead              | --all
          cancel {}                        | --all
          redrive a=1 --state ready        | can be redriven
          work a=1 cat                     | then --, then a command
          work -- cat                      | give a template
          work a=1 --jobs 0 -- cat         | --jobs must be at least 1
          work a=1 -- no-such-program      | cannot start "no-such-program"
          """)
  void badInputIsRefusedBeforeASpaceIsMade(String line, String saying) {
    linden(line).isRefusal(2, saying);
    assertThat(folder).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ls",
        "count",
        "read a=1 --wait 1s",
        "take a=1",
        "watch",
        "audit",
        "stats",
        "cancel a=1",
        "redrive a=1"
      })
  void commandsThatOnlyLookMakeNoSpace(String line) {
    linden(line).isRefusal(4, "space.db");
    assertThat(folder).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "ls ", "stats ", "done ", "ls --since ", "put a=1 --priority "})
  void misplacedUrlIsQuotedWithoutItsPassword(String before) {
    Result result =
        linden(before + "postgres://somebody:hunter2hunter2@a-rather-long-name.example/database");
    result.isRefusal(2);
    assertThat(result.err()).doesNotContain("hunt");
  }

  @Test
  void everyCommandHasHelpWithExamples() {
    List<String> commands =
        linden("--help").lines().stream()
            .dropWhile(line -> !line.equals("Commands:"))
            .takeWhile(line -> !line.isEmpty())
            .filter(line -> line.matches("  \\w.*"))
            .map(line -> line.strip().split(" ", 2)[0])
            .toList();
    assertThat(commands).contains("demo", "put", "work", "stats");
    for (String command : commands) {
      Result help = linden(command + " --help");
      assertThat(help.out()).contains("Usage: linden " + command, "Examples:\n  linden " + command);
      assertThat(linden("help " + command)).isEqualTo(help);
    }
  }
}
