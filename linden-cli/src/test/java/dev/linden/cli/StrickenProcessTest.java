package dev.linden.cli;

import static dev.linden.cli.Spawned.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.linden.testkit.ThrowawayPostgres;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real processes that are frozen, killed, or wrong about the time. */
class StrickenProcessTest extends InProcess {

  private String where;

  @ParameterizedTest
  @ValueSource(strings = {"SQLite", "PostgreSQL"})
  void frozenWorkerIsToldAndRefusedAndOnceKilledAsItWaitsTakesNothing(String store)
      throws Exception {
    where = store.equals("SQLite") ? space().toString() : ThrowawayPostgres.shared().newDatabase();
    String id = there("put kind=a").text("/id");
    String script = "echo $$ >pid.new; mv pid.new pid; exec sleep 600";
    try (Spawned worker =
        Spawned.start(
            folder,
            where,
            words("work kind=a --as ada --lease 1s --emit kind=b -- sh -c", script))) {
      until(() -> Files.exists(folder.resolve("pid")));
      freeze(worker);
      String receipt = there("take kind=a --as bob --wait 1m").text("/receipt");

      worker.signal("CONT");
      until(() -> !Spawned.isRunning(Files.readString(folder.resolve("pid"))));
      until(() -> worker.err().contains("lost"));
      there("done " + receipt).lines();
      assertThat(there("audit " + id).each("/event"))
          .filteredOn(event -> !event.contains("extended"))
          .containsExactly("\"put\"", "\"taken\"", "\"lapsed\"", "\"taken\"", "\"done\"");
      assertThat(there("ls kind=b").lines()).isEmpty();

      worker.process().destroyForcibly().waitFor();
    }
    String next = there("put kind=a").text("/id");
    Result taken = there("take kind=a");
    assertThat(taken.text("/tuple/id")).isEqualTo(next);
    assertThat(taken.text("/tuple/attempt")).isEqualTo("1");
  }

  @Test
  void workerWhoseClockIsAnHourAheadTakesEndsAndTicksNothingEarly() throws Exception {
    where = ThrowawayPostgres.shared().newDatabase();
    Instant start = Instant.now();
    there("put kind=a is=claimed").lines();
    there("take kind=a --lease 30m").lines();
    there("put kind=a is=delayed --delay 30m").lines();
    there("put kind=c --ttl 30m").lines();
    int minute = start.plus(Duration.ofMinutes(30)).atZone(ZoneOffset.UTC).getMinute();
    there("schedule s kind=a --cron", minute + " * * * *").lines();
    there("put kind=a is=ready --delay 1s").lines();

    try (Spawned worker =
        Spawned.anHourAhead(folder, where, words("work kind=a --emit kind=b -- date +%s"))) {
      Result result = there("read kind=b --wait 1m");
      assertThat(Instant.ofEpochSecond(Long.parseLong(result.text("/data"))))
          .as("the worker's own time")
          .isAfter(start.plus(Duration.ofMinutes(59)));
      assertThat(Instant.parse(result.text("/putAt"))).isBetween(start, Instant.now());
      assertThat(worker.process().isAlive()).isTrue();
    }
    assertThat(there("audit").each("/event"))
        .filteredOn(event -> !event.contains("put"))
        .containsExactlyInAnyOrder("\"taken\"", "\"taken\"", "\"done\"");
    assertThat(there("ls kind=a --state all").each("/state"))
        .isEqualTo(List.of("\"claimed\"", "\"delayed\"", "\"done\""));
  }

  /** Not in the middle of a commit to SQLite, which would keep every other writer out. */
  private void freeze(Spawned worker) throws Exception {
    try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + space());
        Statement statement = connection.createStatement()) {
      statement.execute("BEGIN IMMEDIATE");
      worker.signal("STOP");
    }
  }

  private Result there(String line, String... more) {
    return linden("--space " + where + " " + line, more);
  }
}
