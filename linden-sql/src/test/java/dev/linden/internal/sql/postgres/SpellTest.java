package dev.linden.internal.sql.postgres;

import static dev.linden.Event.DONE;
import static dev.linden.Event.EXTENDED;
import static dev.linden.Event.PUT;
import static dev.linden.Event.TAKEN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.linden.Claim;
import dev.linden.Linden;
import dev.linden.Space;
import dev.linden.Step;
import dev.linden.Take;
import dev.linden.Template;
import dev.linden.Tuple;
import dev.linden.testkit.ThrowawayPostgres;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Whole nodes, in real time, while their server is down or read-only for longer than a lease. */
class SpellTest {

  private static final Duration LEASE = ofMillis(1_500);
  private static final Template JOBS = Template.of("kind", "job");
  private static final Template NOTES = Template.of("kind", "note");

  @AutoClose static final ThrowawayPostgres SERVER = ThrowawayPostgres.start("fsync=off");

  @AutoClose final TestSpace space = new TestSpace(SERVER.url("postgres"));

  private final PrintStream standardError = System.err;
  private final ByteArrayOutputStream log = new ByteArrayOutputStream();
  private final CountDownLatch finish = new CountDownLatch(1);
  private Space other;
  private UUID job;
  private CompletableFuture<List<Claim>> taken;

  /** One node runs a job, and another, which would lapse it, waits for a note. */
  @BeforeEach
  void startNodes() throws InterruptedException {
    System.setErr(new PrintStream(log, true, UTF_8));
    Linden place = Linden.at(space.url).name(space.name);
    other = space.closing(place.open());
    taken = other.takeAsync(Take.of(NOTES).waiting(Take.FOREVER));
    job = other.put(Tuple.of("kind", "job"));
    CountDownLatch started = new CountDownLatch(1);
    space
        .closing(place.open())
        .worker("w")
        .lease(LEASE)
        .on(
            JOBS,
            running -> {
              started.countDown();
              finish.await();
            })
        .start();
    started.await();
  }

  @AfterEach
  void endTheJobAndRestoreTheLog() {
    finish.countDown();
    System.setErr(standardError);
  }

  @Test
  void nodesRideOutARestartInAFewLinesAndLoseNoClaim() throws Exception {
    SERVER.crash();
    CompletableFuture<UUID> note = other.putAsync(Tuple.of("kind", "note"));
    outlastTheLease();
    assertThat(note).isNotDone();
    SERVER.resume();

    assertCaughtUp(note);
    await()
        .atMost(Duration.ofSeconds(30))
        .until(
            () ->
                space.number("select count(*) from pg_stat_activity where query = 'listen $'")
                    == 2);
  }

  @Test
  void nodesRideOutAReadOnlySpellInAFewLinesAndLoseNoClaim() throws Exception {
    CompletableFuture<UUID> note;
    space.setReadOnly(true);
    try {
      await().until(() -> refusals() > 0);
      note = other.putAsync(Tuple.of("kind", "note"));
      outlastTheLease();
      assertThat(other.find(job)).as("reading goes on").isPresent();
      assertThat(note).isNotDone();
    } finally {
      space.setReadOnly(false);
    }

    assertCaughtUp(note);
    assertThat(refusals()).as("tries, with a back-off").isBetween(10L, 200L);
  }

  private void assertCaughtUp(CompletableFuture<UUID> note) throws Exception {
    assertThat(taken.get(30, TimeUnit.SECONDS)).map(Claim::id).containsExactly(note.get());
    Instant back = Instant.now();
    await().until(() -> other.audit(job).stream().anyMatch(step -> step.at().isAfter(back)));
    finish.countDown();
    await().until(() -> other.find(job).orElseThrow().state().isFinished());
    assertThat(other.audit(job))
        .map(Step::event)
        .filteredOn(event -> event != EXTENDED)
        .containsExactly(PUT, TAKEN, DONE);
    assertThat(logged("WARN dev.linden")).isBetween(1L, 12L);
    assertThat(logged("WARN com.zaxxer")).as("one for each broken connection").isLessThan(17);
    assertThat(log.toString(UTF_8)).as("no stack trace").doesNotContain("\tat ");
    assertThat(logged("ERROR")).isZero();
  }

  private long logged(String levelAndSource) {
    return log.toString(UTF_8).lines().filter(line -> line.contains("] " + levelAndSource)).count();
  }

  private static void outlastTheLease() {
    Instant lapse = Instant.now().plus(LEASE);
    await().until(() -> Instant.now().isAfter(lapse));
  }

  private static long refusals() throws IOException {
    return Files.readAllLines(SERVER.log()).stream()
        .filter(line -> line.contains("ERROR") && line.contains("read-only"))
        .count();
  }
}
