package dev.linden.bench.trial;

import dev.linden.Claim;
import dev.linden.Linden;
import dev.linden.Space;
import dev.linden.Take;
import dev.linden.Template;
import dev.linden.Tuple;
import dev.linden.internal.thread.Threads;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/**
 * A client of the server whose URL and token are its arguments. Its tasks are {@code put MILLIS},
 * which times single puts that no taker wants; {@code wait COUNT}, which returns once so many
 * takers wait on different templates; and {@code answer}, which gives each of them its own tuple.
 */
public final class Waiting implements Dialogue {

  private static final Tuple UNWANTED = Tuple.of("kind", "reply", "n", -1);

  private final Space space;
  private final HttpRequest metrics;
  private List<CompletableFuture<List<Claim>>> takers = List.of();

  private Waiting(String url, String token) {
    space = Linden.at(url).token(token).open();
    metrics =
        HttpRequest.newBuilder(URI.create(url + "/metrics"))
            .header("Authorization", "Bearer " + token)
            .build();
  }

  public static void main(String[] args) {
    Dialogue.hold(new Waiting(args[0], args[1]));
  }

  @Override
  public Figures answer(Request request) throws IOException, InterruptedException {
    switch (request.task()) {
      case "put" -> {
        Stopwatch stopwatch =
            new Stopwatch(Duration.ofMillis(request.number(0)), Integer.MAX_VALUE);
        return Figures.of("median", stopwatch.median(n -> put()));
      }
      case "wait" -> beginWaits(request.number(0));
      case "answer" -> answerWaits();
      default -> throw request.unknown();
    }
    return Figures.NONE;
  }

  private Runnable put() {
    space.put(UNWANTED);
    return () -> {};
  }

  private void beginWaits(int count) throws IOException, InterruptedException {
    takers =
        IntStream.range(0, count)
            .mapToObj(n -> Take.of(Template.of("kind", "reply", "n", n)))
            .map(take -> space.takeAsync(take.waiting(Take.FOREVER).detached()))
            .toList();
    HttpClient http = HttpClient.newHttpClient();
    String all = "\nlinden_http_waits " + count + ".0\n";
    Instant deadline = Instant.now().plusSeconds(40);
    while (!http.send(metrics, BodyHandlers.ofString()).body().contains(all)) {
      if (Instant.now().isAfter(deadline)) {
        throw new IllegalStateException("the server does not hold all of the waits");
      }
      Threads.pause(Duration.ofMillis(100).toNanos());
    }
  }

  private void answerWaits() {
    List<UUID> ids =
        space.putAll(
            IntStream.range(0, takers.size()).mapToObj(n -> UNWANTED.with("n", n)).toList());
    if (!takers.stream().map(taker -> taker.join().get(0).id()).toList().equals(ids)) {
      throw new IllegalStateException("a taker got another's tuple");
    }
  }
}
