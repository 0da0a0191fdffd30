package dev.linden.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.linden.Linden;
import dev.linden.Space;
import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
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

  @Test
  void fiveThousandTakersWaitOnFewThreadsAndEachGetsItsOwn(@TempDir Path folder)
      throws IOException {
    Process process =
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
    List<Socket> takers = new ArrayList<>();
    try {
      String[] link = process.inputReader().readLine().split("/#token=", 2);
      for (int n = 0; n < TAKERS; n++) {
        String take = "{'match':{'kind':'job','n':" + n + "},'wait':'10m'}";
        takers.add(Served.begin(URI.create(link[0]), link[1], "/take", take, 0));
      }
      Served.eventually(() -> assertThat(gauge(link, "linden_http_waits")).isEqualTo(TAKERS));
      assertThat(gauge(link, "jvm_threads_live_threads")).isLessThan(400);

      try (Space client = Linden.at(link[0]).token(link[1]).open()) {
        List<UUID> ids =
            client.putAll(
                IntStream.range(0, TAKERS).mapToObj(n -> Served.JOB.with("n", n)).toList());
        for (int n = 0; n < TAKERS; n++) {
          assertThat(Served.reply(takers.get(n))).contains(ids.get(n).toString());
        }
      }
      assertThat(Files.readString(folder.resolve("errors"))).doesNotContain(link[1], "ERROR");
    } finally {
      process.destroyForcibly().onExit().join();
      for (Socket taker : takers) {
        taker.close();
      }
    }
  }

  private static double gauge(String[] link, String name) {
    return Served.send(
            HttpRequest.newBuilder(URI.create(link[0] + "/metrics"))
                .header("Authorization", "Bearer " + link[1]))
        .text()
        .lines()
        .filter(line -> line.startsWith(name + " "))
        .mapToDouble(line -> Double.parseDouble(line.substring(name.length())))
        .sum();
  }
}
