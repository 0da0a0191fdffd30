package dev.linden.internal.client;

import dev.linden.internal.wire.Wire;
import java.io.ByteArrayInputStream;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodySubscribers;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The lines of an event stream, which arrive only as fast as one thread asks for them. */
final class Lines implements Flow.Subscriber<String> {
  private static final int AHEAD = 8;

  /** An empty one is the end. */
  private final BlockingQueue<Optional<String>> arrived = new LinkedBlockingQueue<>();

  private final CompletableFuture<Integer> status = new CompletableFuture<>();
  private final CompletableFuture<Flow.Subscription> subscription = new CompletableFuture<>();

  private Lines() {}

  /** Returns once the server has accepted the request. */
  static Lines open(Link link, HttpRequest.Builder request) {
    Lines lines = new Lines();
    var unused =
        link.send(
                request,
                reply -> {
                  lines.status.complete(reply.statusCode());
                  return BodySubscribers.fromLineSubscriber(lines);
                })
            .exceptionally(
                failure -> {
                  lines.status.completeExceptionally(failure);
                  lines.onComplete();
                  return null;
                });
    int status = link.await(lines.status);
    if (status != 200) {
      byte[] problem =
          Objects.requireNonNullElse(lines.next(), "").getBytes(StandardCharsets.UTF_8);
      lines.close();
      throw link.replies.problem(status, new ByteArrayInputStream(problem)).exception();
    }
    return lines;
  }

  /** Null once the stream has ended, or been silent for so long that it must be broken. */
  @Nullable String next() {
    try {
      Optional<String> line = arrived.poll(3 * Wire.HEARTBEAT.toSeconds(), TimeUnit.SECONDS);
      if (line == null || line.isEmpty()) {
        return null;
      }
      subscription.join().request(1);
      return line.get();
    } catch (InterruptedException e) {
      return null;
    }
  }

  void close() {
    var unused = subscription.thenAccept(Flow.Subscription::cancel);
    onComplete();
  }

  @Override
  public void onSubscribe(Flow.Subscription given) {
    subscription.complete(given);
    given.request(AHEAD);
  }

  @Override
  public void onNext(String line) {
    arrived.add(Optional.of(line));
  }

  @Override
  public void onError(Throwable failure) {
    onComplete();
  }

  @Override
  public void onComplete() {
    arrived.add(Optional.empty());
  }
}
