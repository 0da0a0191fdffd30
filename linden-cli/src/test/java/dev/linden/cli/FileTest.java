package dev.linden.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class FileTest extends InProcess {

  private static final String ONE = "{\"tags\":{\"kind\":\"a\"},\"data\":\"é\"}";
  private static final String TWO = "{\"tags\":[\"b\"],\"data\":2}";

  static Stream<Arguments> spellings() {
    return Stream.of(
        arguments(ONE + "\n" + TWO, "UTF-8"),
        arguments("\uFEFF" + ONE + "\r\n\r\n" + TWO + "\r\n", "UTF-8"),
        arguments(ONE + "\n" + TWO + "\n", "UTF-16"),
        arguments("\uFEFF" + ONE + "\r\n" + TWO, "UTF-16LE"),
        arguments((ONE + TWO).replace("{", "{\n  "), "UTF-8"),
        arguments("[\n" + ONE + ",\n" + TWO + "\n]\n", "UTF-8"));
  }

  @ParameterizedTest
  @MethodSource("spellings")
  void fileLoadsHoweverItWasSaved(String text, String charset) throws IOException {
    Path file = Files.writeString(folder.resolve("in"), text, Charset.forName(charset));
    List<String> ids = linden("put --file", file.toString()).each("/id");
    assertThat(linden("ls").each("/id")).isEqualTo(ids);
    assertThat(linden("ls").each("/data")).containsExactly("\"é\"", "2");
  }

  static Stream<Arguments> faults() {
    return Stream.of(
        arguments("{\"tags\":{},\"data\":oops}", "not valid JSON"),
        arguments("{\"tags\":{},\"data\":1", "(found on line 4)"),
        arguments("oops", "not valid JSON"),
        arguments("7", "a tuple is an object"),
        arguments(
            "{\"kind\":1}",
            "no \"tags\" field. To load plain records, name the fields to select by: --tags kind,region"),
        arguments("{\"tags\":{},\"ttl\":\"soon\"}", "not a duration"),
        arguments("{\"tags\":{},\"data\":\"" + "x".repeat(1 << 21) + "\"}", "limit of 1 MiB"),
        arguments("{\"tags\":{},\"data\":" + "[".repeat(9_999) + "}", "limit of 64 levels"));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("faults")
  void badRecordNamesItsLineAndLoadsNothing(String bad, String cause) {
    piping(ONE + "\n\n" + bad + "\n" + TWO, "put --file -")
        .isRefusal(2, "standard input line 3: ", cause);
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void badRecordAmongManyOnALineIsNumbered() {
    piping("[" + ONE + "," + TWO + ",{}]", "put --file -").isRefusal(2, "line 1, record 3: ");
  }

  @Test
  void emptyFileIsNoErrorButIsMentioned() {
    assertThat(piping("\n", "put --file -"))
        .isEqualTo(new Result(0, "", "linden: standard input has no records\n"));
  }

  @Test
  void arrayThatIsCutShortLoadsNothing() {
    piping("[" + ONE + ",\n" + TWO, "put --file -").isRefusal(2, "line 2: not valid JSON");
  }

  @Test
  void recordsKeepTheirDigitsAndOrderAndGiveTags() {
    String record = "{\"z\":1.10,\"n\":1970670598291982290,\"a\":1e400,\"region\":\"eu\"}";
    piping(record, "put kind=order --file - --tags region,n");
    assertThat(linden("ls").out())
        .contains(
            "\"tags\":{\"kind\":\"order\",\"region\":\"eu\",\"n\":1970670598291982290},\"data\":"
                + record);
    piping(record + "\n{\"n\":2}", "put --file - --tags region")
        .isRefusal(2, "line 2: no \"region\" field");
  }

  @Test
  void loneArrayIsAListOfRecordsButLinesOfArraysAreRecords() {
    piping("[[1,2],3]\n", "put kind=list --file - --records");
    piping("[1,2]\n[3]\n", "put kind=lines --file - --records");
    assertThat(linden("ls kind=list").each("/data")).containsExactly("[1,2]", "3");
    assertThat(linden("ls kind=lines").each("/data")).containsExactly("[1,2]", "[3]");
  }

  @Test
  void flagsAreDefaultsAndTagsAreAddedToEveryTuple() {
    piping(
        "{\"tags\":{\"n\":1}}\n{\"tags\":{\"n\":2},\"priority\":9}",
        "put batch=7 --priority 3 --file -");
    assertThat(linden("ls batch=7").each("/priority")).containsExactly("9", "3");
  }

  @Test
  void screenGetsOneLineForAFile() throws IOException {
    Path file = Files.writeString(folder.resolve("in"), ONE + TWO);
    assertThat(onScreen("put --file", file.toString()).out()).matches("Put 2 tuples in \\S+\n");
  }

  @Test
  void othersWriteWhileStandardInputIsSlow() {
    InputStream slow =
        new ByteArrayInputStream(new byte[0]) {
          @Override
          public synchronized int read(byte[] buffer, int offset, int length) {
            linden("put kind=meanwhile").lines();
            return -1;
          }
        };
    InputStream start = new ByteArrayInputStream((ONE + "\n").repeat(5_000).getBytes(UTF_8));
    assertThat(run(new SequenceInputStream(start, slow), false, "put --file -").lines())
        .hasSize(5_000);
    assertThat(count("kind=meanwhile")).isOne();
  }
}
