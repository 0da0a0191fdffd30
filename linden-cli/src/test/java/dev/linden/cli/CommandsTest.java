package dev.linden.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.linden.cli.output.Terminal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class CommandsTest extends InProcess {

  private static final String UNKNOWN = "01890000-0000-7000-8000-000000000000";

  private String take(String line) {
    return linden("take " + line).text("/receipt");
  }

  @Test
  void doneCompletesSeveralClaimsAndPutsOnceThoughRepeated() {
    String first = linden("put kind=a").text("/id");
    linden("put kind=a");
    String done =
        "done "
            + take("kind=a --as ada")
            + " "
            + take("kind=a")
            + " --put {\"tags\":{\"kind\":\"b\"}}";
    assertThat(linden(done).each("/result")).containsExactly("\"done\"", "\"done\"");
    linden(done).lines();
    assertThat(linden("ls").text("/cause")).isEqualTo(first);
    assertThat(linden("audit " + first).each("/event"))
        .containsExactly("\"put\"", "\"taken\"", "\"done\"");
    assertThat(linden("audit " + first).each("/by").get(1)).isEqualTo("\"ada\"");
  }

  @Test
  void claimFromTakeLastsHalfAnHour() {
    linden("put kind=a");
    take("kind=a");
    Result claimed = linden("ls --state claimed");
    assertThat(
            Duration.between(
                Instant.parse(claimed.text("/changedAt")),
                Instant.parse(claimed.text("/leaseUntil"))))
        .isBetween(Duration.ofMinutes(29), Duration.ofMinutes(31));
  }

  @Test
  void releasedClaimIsLost() {
    linden("put kind=a");
    String receipt = take("kind=a");
    assertThat(linden("extend --lease 40m", receipt).text("/result")).isEqualTo("extended");
    assertThat(linden("release", receipt).text("/result")).isEqualTo("released");
    linden("done", receipt).isRefusal(3, "is lost");
    assertThat(linden("ls").text("/attempt")).isEqualTo("0");
  }

  @Test
  void nothingMatchedIsStatusOneForReadAndTakeOnly() {
    assertThat(linden("take kind=a --wait 10ms")).isEqualTo(new Result(1, "", ""));
    assertThat(linden("read kind=a")).isEqualTo(new Result(1, "", ""));
    assertThat(linden("ls kind=a")).isEqualTo(new Result(0, "", ""));
    assertThat(linden("count kind=a")).isEqualTo(new Result(0, "0\n", ""));
  }

  @Test
  void consumeLeavesNoClaim() {
    linden("put kind=a --data 7");
    assertThat(linden("take kind=a --consume").text("/tuple/data")).isEqualTo("7");
    assertThat(count("--state done")).isOne();
  }

  @Test
  void filtersPickDeadLettersToRedrive() {
    linden("put kind=a");
    linden("put kind=a");
    linden("fail --dead --error timeout", take("kind=a --as ada"));
    linden("fail --dead --error refused", take("kind=a --as bob"));
    assertThat(linden("ls --state dead --by bob").text("/error")).isEqualTo("refused");
    assertThat(count("--state dead --since 1h")).isEqualTo(2);
    assertThat(count("--state dead --since 2001-01-01 --before 2001-01-01T12:00+02:00")).isZero();
    assertThat(linden("redrive kind=a --error time --dry-run").text("/error")).isEqualTo("timeout");
    assertThat(count("kind=a")).isZero();
    assertThat(linden("redrive kind=a --error time").text("/redriven")).isEqualTo("1");
    assertThat(linden("stats").each("/kinds/a/dead")).containsExactly("1");
    assertThat(linden("cancel --all").text("/cancelled")).isEqualTo("2");
    assertThat(linden("stats").text("/states/cancelled")).isEqualTo("2");
  }

  @Test
  void idThatIsUnknownOrInTheWrongStateIsStatusOne() {
    String id = linden("put kind=a").text("/id");
    for (String command : List.of("audit", "ls", "why", "cancel", "redrive", "erase")) {
      linden(command, UNKNOWN).isRefusal(1, "there is no tuple " + UNKNOWN);
    }
    linden("redrive", id).isRefusal(1, "is ready: nothing to redrive");
  }

  @Test
  void screenGetsATableWithNoRawControls() {
    linden("put", "kind=a\033[2J", "n:=\"7\"", "--data", "\"\u009b31m\"");
    assertThat(onScreen("ls").lines().get(0)).matches("ID +STATE +ATTEMPT +BY +TAGS +DATA");
    assertThat(onScreen("ls").out()).contains("kind=a\\u001b[2J n:=\"7\"");
    linden("pause", "kind=a\033[2J").lines();
    linden("schedule s --cron @yearly", "kind=\u009b31m").lines();
    String why = "why " + linden("ls").text("/id");
    for (String line :
        List.of("ls", "ls --json", "audit", "stats", "limit", "schedule", "schedule --json", why)) {
      assertThat(onScreen(line).lines())
          .isNotEmpty()
          .noneMatch(row -> row.chars().anyMatch(Character::isISOControl));
    }
  }

  @Test
  void fullDiskIsAnErrorAndNotASilentLoss() {
    linden("put kind=a");
    OutputStream full =
        new OutputStream() {
          @Override
          public void write(int ignored) throws IOException {
            throw new IOException("No space left on device");
          }
        };
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status =
        cli(new Terminal(InputStream.nullInputStream(), full, err, false, false)).run("ls");
    new Result(status, "", err.toString(UTF_8)).isRefusal(2, "No space left on device");
  }

  @Test
  void takeWhoseReaderHasLeftGivesItsTuplesBack() throws IOException {
    piping("1 2", "put kind=a --file - --records");
    Pipe pipe = Pipe.open();
    pipe.source().close();
    try (OutputStream out = Channels.newOutputStream(pipe.sink())) {
      cli(new Terminal(
              InputStream.nullInputStream(), out, OutputStream.nullOutputStream(), false, false))
          .run(words("take kind=a --max 2 --wait 1m"));
    }
    assertThat(linden("audit").each("/event")).contains("\"taken\"");
    assertThat(linden("ls").each("/attempt")).containsExactly("0", "0");
  }

  @Test
  void demoTellsOfALapseADeadLetterAndThreeDeliveries() {
    assertThat(linden("demo").lines())
        .contains(
            "formatter-1's claim on daily lapsed, and formatter-2 took it over.",
            "3 reports were delivered:",
            "  daily: 12 + 30 = 42",
            "  the items add up to 990, not 1000");
    assertThat(folder).isEmptyDirectory();
  }
}
