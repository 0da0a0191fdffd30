package dev.linden.server;

import static dev.linden.server.Served.JOB;
import static dev.linden.server.Served.JOBS;
import static dev.linden.server.Served.PATIENCE;
import static dev.linden.server.Served.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import dev.linden.AccessException;
import dev.linden.Claim;
import dev.linden.Entry;
import dev.linden.Event;
import dev.linden.Linden;
import dev.linden.Match;
import dev.linden.Put;
import dev.linden.Space;
import dev.linden.StoreException;
import dev.linden.Take;
import dev.linden.Template;
import dev.linden.Tuple;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the client does when the way to the server is not smooth. */
class ClientTest {
  private final List<HttpServer> proxies = new ArrayList<>();

  @AfterEach
  void stopProxies() {
    proxies.forEach(proxy -> proxy.stop(0));
  }

  @Test
  void workerWatchAndWaitGoOnWhenTheServerComesBack(@TempDir Path folder) {
    String file = folder.resolve("space.db").toString();
    Served first = Served.start(Served.of(file));
    int port = first.server().url().getPort();
    List<UUID> watched = new CopyOnWriteArrayList<>();
    try (Space store = Linden.open(file);
        Space client = first.client()) {
      client.watch(Template.of("n", Match.any()), step -> watched.add(step.id()));
      client.worker("w").on(JOBS, job -> job.put(Tuple.positional("result"))).start();
      CompletableFuture<List<Entry>> result =
          client.readAsync(Template.positional("result"), 1, PATIENCE);
      UUID before = client.put(Tuple.of("n", 1));
      eventually(() -> assertThat(watched).containsExactly(before));

      first.close();
      UUID meanwhile = store.put(Tuple.of("n", 2));
      CompletableFuture<UUID> put = client.putAsync(JOB);
      try (Server second = Served.of(file).listen("127.0.0.1", port).start()) {
        assertThat(result.join().get(0).cause()).isEqualTo(put.join());
        eventually(() -> assertThat(watched).containsExactly(before, meanwhile));
        eventually(() -> assertThat(second.space().workers()).hasSize(1));
      }
    }
  }

  @Test
  void putAndDoneWhoseRepliesAreLostHappenOnce() throws IOException {
    Set<String> dropped = ConcurrentHashMap.newKeySet();
    try (Served api = Served.start(Served.of("mem:"))) {
      String url =
          proxy(
              exchange -> {
                String path = exchange.getRequestURI().getPath();
                Served.Reply reply = forward(exchange, api);
                if (!path.matches(".*/(put|settle)") || !dropped.add(path)) {
                  answer(exchange, reply.status(), reply.text());
                }
                exchange.close();
              });
      try (Space client = Linden.at(url).token(api.token()).open()) {
        Put put = client.offer(List.of(JOB)).get(0);
        assertThat(put.duplicate()).isFalse();
        assertThat(api.space().list(JOBS)).map(Entry::id).containsExactly(put.id());
        client.tryTake(JOBS).orElseThrow().done(Tuple.positional("result"));
      }
      assertThat(dropped).hasSize(2);
      assertThat(api.space().count(Template.any())).isOne();
    }
  }

  @Test
  void openingOutlastsConnectionsThatTheServerWasClosing() throws IOException {
    AtomicInteger requests = new AtomicInteger();
    String url =
        proxy(
            exchange -> {
              if (requests.incrementAndGet() > 5) {
                answer(exchange, 200, "{\"name\":\"default\"}");
              }
              exchange.close();
            });

    Linden.at(url).token("secret").open().close();

    assertThat(requests).hasValue(6);
  }

  @Test
  void redirectIsNotFollowedSoTheTokenStaysWithItsHost() throws IOException {
    AtomicInteger visits = new AtomicInteger();
    String elsewhere =
        proxy(
            exchange -> {
              visits.incrementAndGet();
              answer(exchange, 200, "{\"name\":\"default\"}");
            });
    String url =
        proxy(
            exchange -> {
              exchange.getResponseHeaders().add("Location", elsewhere);
              answer(exchange, 307, "moved");
            });

    assertThatThrownBy(() -> Linden.at(url).token("secret").open())
        .isInstanceOf(StoreException.class)
        .hasMessageContaining("redirect");
    assertThat(visits).hasValue(0);
  }

  @Test
  void openingFailsAtOnceWithTheCauseAndNeverTheToken() throws IOException {
    String stranger = proxy(exchange -> answer(exchange, 200, "<html>"));
    String url;
    try (Served api = Served.start(Served.of("mem:"))) {
      url = api.server().url().toString();
      assertThatThrownBy(() -> Linden.at(url).token("secret").open())
          .isInstanceOf(AccessException.class);
    }
    Map.of(
            Linden.at(url).token("secret"), "cannot reach the server",
            Linden.at(stranger).token("secret"), "does not answer as Linden does",
            Linden.at(url).token("secret\nline"), "characters that no token has",
            Linden.at(url + "/#token=secret"), "LINDEN_TOKEN",
            Linden.at(url.replace("//", "//ada:secret@")), "LINDEN_TOKEN")
        .forEach(
            (linden, saying) ->
                assertThatThrownBy(linden::open)
                    .hasMessageContaining(saying)
                    .hasMessageNotContaining("secret"));
  }

  @Test
  void jobOutlastsItsLeaseBecauseTheClientRenewsIt() {
    try (Served api = Served.start(Served.of("mem:"));
        Space client = api.client()) {
      UUID id = client.put(JOB);
      Claim claim = client.take(Take.of(JOBS).lease(Duration.ofMillis(1500))).get(0);
      eventually(
          () ->
              assertThat(api.space().audit(id))
                  .filteredOn(step -> step.event() == Event.EXTENDED)
                  .hasSizeGreaterThan(3));
      claim.done();
    }
  }

  private String proxy(HttpHandler handler) throws IOException {
    HttpServer proxy =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    proxies.add(proxy);
    proxy.createContext("/", handler);
    proxy.start();
    return "http://127.0.0.1:" + proxy.getAddress().getPort();
  }

  private static Served.Reply forward(HttpExchange exchange, Served api) throws IOException {
    HttpRequest.Builder request =
        api.request(exchange.getRequestURI().toString())
            .method(
                exchange.getRequestMethod(),
                BodyPublishers.ofByteArray(exchange.getRequestBody().readAllBytes()));
    String key = exchange.getRequestHeaders().getFirst("Idempotency-Key");
    return Served.send(key == null ? request : request.header("Idempotency-Key", key));
  }

  private static void answer(HttpExchange exchange, int status, String text) throws IOException {
    byte[] body = text.getBytes(StandardCharsets.UTF_8);
    exchange.sendResponseHeaders(status, body.length);
    exchange.getResponseBody().write(body);
    exchange.close();
  }
}
