package dev.linden.server;

import static dev.linden.server.Served.JOB;
import static dev.linden.server.Served.JOBS;
import static dev.linden.server.Served.PATIENCE;
import static dev.linden.server.Served.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.linden.Claim;
import dev.linden.Event;
import dev.linden.Space;
import dev.linden.Step;
import dev.linden.Template;
import dev.linden.Tuple;
import dev.linden.Watch;
import java.io.IOException;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Callers who leave, stall or outlast the server. */
class HangUpTest {
  private static final String WAITS = "linden_http_waits";
  private static final Tuple LARGE = JOB.data("x".repeat(1_000_000));

  private final Served api = Served.start(Served.of("mem:").idleTimeout(Duration.ofSeconds(1)));

  @AfterEach
  void stop() {
    api.close();
  }

  @Test
  void takerThatHangsUpWhileWaitingLeavesNoTrace() throws IOException {
    Map<String, String> waits =
        Map.of(
            "/take",
            "{'wait':'1h'}",
            "/consume",
            "{'wait':'1h'}",
            "/take-all",
            "{'matches':[{}],'wait':'1h'}");
    for (Map.Entry<String, String> wait : waits.entrySet()) {
      try (Socket socket = api.begin(wait.getKey(), wait.getValue(), 0)) {
        api.awaitGauge(WAITS, 1);
      }
      api.awaitGauge(WAITS, 0);
    }
    UUID id = api.space().put(JOB);
    assertThat(api.space().take(JOBS).entry().attempt()).isOne();
    assertThat(api.space().audit(id)).map(Step::event).containsExactly(Event.PUT, Event.TAKEN);
  }

  @Test
  void hangUpJustBeforeAPutSpendsNoAttempt() throws IOException {
    for (int round = 0; round < 30; round++) {
      api.begin("/take", "{'wait':'1h'}", 0).close();
      api.space().put(JOB.attempts(1));
      Claim claim = api.space().take(JOBS, PATIENCE).orElseThrow();
      assertThat(claim.entry().attempt()).isOne();
      claim.done();
    }
  }

  @Test
  void waitOutlastsTheIdleTimeoutAndItsConnectionIsUsedAgain() throws IOException {
    try (Socket socket = api.begin("/take", "{'wait':'1500ms'}", 0)) {
      assertThat(Served.reply(socket)).startsWith("HTTP/1.1 200").endsWith("{\"claims\":[]}\n");
      socket.getOutputStream().write(Served.bytes(api.token(), "/take", "{'wait':'1h'}", 0));
      api.awaitGauge(WAITS, 1);
      UUID id = api.space().put(JOB);
      assertThat(Served.reply(socket)).contains(id.toString());
    }
  }

  @Test
  void takerThatDoesNotReadItsClaimsIsCutOffAndKeepsNone() throws IOException {
    List<UUID> ids = api.space().putAll(Collections.nCopies(12, LARGE));
    try (Socket socket = api.begin("/take", "{'max':12}", 0)) {
      eventually(
          () ->
              assertThat(api.space().audit(ids.get(0)))
                  .map(Step::event)
                  .containsExactly(Event.PUT, Event.TAKEN, Event.RELEASED));
    }
    assertThat(api.space().list(JOBS)).hasSize(12).allMatch(entry -> entry.attempt() == 0);
  }

  @Test
  void watcherThatStallsIsCutOffWhileAnotherKeepsUp() throws IOException {
    List<Step> seen = new CopyOnWriteArrayList<>();
    try (Socket stalled = api.begin("/watch", "{'whole':true}", 0);
        Space client = api.client();
        Watch watch = client.watch(Template.positional("end"), seen::add)) {
      api.awaitGauge("linden_http_watchers", 2);
      api.space().putAll(Collections.nCopies(12, LARGE));
      api.space().put(Tuple.positional("end"));

      eventually(() -> assertThat(seen).hasSize(1));
      api.awaitGauge("linden_http_watchers", 1);
    }
  }

  @Test
  void senderThatStallsIsToldSoAndPutsNothing() throws IOException {
    try (Socket socket = api.begin("/load", "{'tags':[1]}\n", 10)) {
      assertThat(Served.reply(socket)).startsWith("HTTP/1.1 408");
    }
    assertThat(api.space().count(Template.any())).isZero();
  }

  @Test
  void moreStalledSendersThanThreadsHoldNobodyUp() throws IOException {
    List<Socket> stalled = new ArrayList<>();
    try (Served patient = Served.start(Served.of("mem:").idleTimeout(Duration.ofHours(1)))) {
      for (int i = 0; i < 400; i++) {
        stalled.add(patient.begin(i % 2 == 0 ? "/put" : "/load", "{'tuples':[", 1 << 20));
      }
      assertThat(patient.post("/load", "{'tags':[1]}").json().get("ids")).hasSize(1);
      for (Socket socket : stalled) {
        socket.close();
      }
    }
  }

  @Test
  void stoppingAnswersTheWaitsAndEndsTheWatches() throws IOException {
    try (Socket take = api.begin("/take", "{'wait':'1h'}", 0);
        Socket watch = api.begin("/watch", "", 0)) {
      api.awaitGauge(WAITS, 1);
      api.awaitGauge("linden_http_watchers", 1);
      api.close();

      assertThat(Served.reply(take)).startsWith("HTTP/1.1 503").contains("Retry-After", "stopping");
      assertThat(watch.getInputStream())
          .asString(StandardCharsets.UTF_8)
          .startsWith("HTTP/1.1 200");
    }
  }
}
