package dev.linden.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.linden.Linden;
import dev.linden.Space;
import dev.linden.Template;
import dev.linden.Tuple;
import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A server in a process of its own, with 256 MB. */
class SmallHeapTest {
  private static final int TAKERS = 5_000;

  /** Prints its sign-in link, and serves until its input ends. */
  public static void main(String[] arguments) throws IOException {
    try (Server server = Served.of(arguments[0]).start()) {
      System.out.println(server.signIn().orElseThrow());
      System.in.transferTo(OutputStream.nullOutputStream());
    }
  }

  @TempDir static Path folder;
  private static Process process;
  private static String[] link;

  private final List<Socket> callers = new ArrayList<>();

  @BeforeAll
  static void start() throws IOException {
    process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:+ExitOnOutOfMemoryError",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                SmallHeapTest.class.getName(),
                folder.resolve("space.db").toString())
            .redirectError(folder.resolve("errors").toFile())
            .start();
    link = process.inputReader().readLine().split("/#token=", 2);
  }

  @AfterAll
  static void stop() throws IOException {
    process.destroyForcibly().onExit().join();
    assertThat(Files.readString(folder.resolve("errors"))).doesNotContain(link[1], "ERROR");
  }

  @AfterEach
  void hangUp() throws IOException {
    for (Socket caller : callers) {
      caller.close();
    }
  }

  @Test
  void greedyQueriesAndTransactionsAreStoppedAndTheServerGoesOn() throws IOException {
    URI url = URI.create(link[0]);
    String greedy =
        "{'query':'[:find ?a ?b :where [(range 9999) [?a ...]] [(range 9999) [?b ...]] :order-by ?b]'}";
    String dense = "{'stream':'s','edn':'[" + "{:a 1}".repeat(2_000_000) + "]'}";
    for (int i = 0; i < 12; i++) {
      callers.add(Served.begin(url, link[1], "/query", greedy, 0));
    }
    for (Socket caller : callers) {
      assertThat(Served.reply(caller)).contains("memory limit");
    }
    try (Socket writer = Served.begin(url, link[1], "/transact", dense, 0);
        Socket reader =
            Served.begin(url, link[1], "/query", "{'query':'[:find ?a :in ?a]','args':[7]}", 0)) {
      assertThat(Served.reply(writer)).startsWith("HTTP/1.1 413").contains("split it");
      assertThat(Served.reply(reader)).contains("[7]");
    }
  }

  @Test
  void fiveThousandTakersWaitOnFewThreadsAndEachGetsItsOwn() throws IOException {
    for (int n = 0; n < TAKERS; n++) {
      String ticket = "'ticket':'" + UUID.randomUUID() + "'";
      begin(
          "/take",
          "{'match':{'kind':'job','n':"
              + n
              + "},'max':1,'ahead':0,'renewing':false,'wait':'10m',"
              + ticket
              + "}");
    }
    Served.eventually(() -> assertThat(gauge("linden_http_waits")).isEqualTo(TAKERS));
    assertThat(gauge("jvm_threads_live_threads")).isLessThan(400);

    try (Space client = Linden.at(link[0]).token(link[1]).open()) {
      List<UUID> ids =
          client.putAll(IntStream.range(0, TAKERS).mapToObj(n -> Served.JOB.with("n", n)).toList());
      for (int n = 0; n < TAKERS; n++) {
        assertThat(Served.reply(callers.get(n))).contains(ids.get(n).toString());
      }
    }
  }

  @Test
  void callersWhoStallOnLargeTuplesNeitherFillTheHeapNorHoldOthersUp() throws IOException {
    Tuple large = Tuple.of("kind", "large").data("x".repeat(1_000_000));
    String match = "{'match':{'kind':'large'}";
    try (Space client = Linden.at(link[0]).token(link[1]).open()) {
      assertThat(stallUntilRefused("/watch", match + ",'whole':true}")).isBetween(40, 48);
      client.putAll(Collections.nCopies(9, large));
      client.putAll(Collections.nCopies(9, large));
      assertThat(stallUntilRefused("/list", match + "}")).isBetween(4, 6);

      assertThat(client.read(Template.of("kind", "large"), 10_000, Duration.ZERO)).hasSize(17);
      String tiny = "{'params':[" + "{},".repeat(5_000_000) + "{}]}";
      assertThat(
              Served.send(request("/mcp").POST(BodyPublishers.ofString(tiny.replace('\'', '"'))))
                  .text())
          .contains("Token count");
    }
  }

  /** Returns how many were let in. */
  private int stallUntilRefused(String route, String body) throws IOException {
    for (int count = 0; ; count++) {
      byte[] status = begin(route, body).getInputStream().readNBytes("HTTP/1.1 200".length());
      if (status[9] != '2') {
        assertThat(status).asString().endsWith("429");
        return count;
      }
    }
  }

  private Socket begin(String route, String body) throws IOException {
    callers.add(Served.begin(URI.create(link[0]), link[1], route, body, 0));
    return callers.get(callers.size() - 1);
  }

  private static HttpRequest.Builder request(String path) {
    return HttpRequest.newBuilder(URI.create(link[0] + path))
        .header("Authorization", "Bearer " + link[1]);
  }

  private static double gauge(String name) {
    return Served.send(request("/metrics"))
        .text()
        .lines()
        .filter(line -> line.startsWith(name + " "))
        .mapToDouble(line -> Double.parseDouble(line.substring(name.length())))
        .sum();
  }
}
