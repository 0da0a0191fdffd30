package dev.linden.internal.client;

import dev.linden.internal.thread.Outage;
import dev.linden.internal.wire.Message;
import dev.linden.internal.wire.Route;
import dev.linden.internal.wire.Terms;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One wait, as a series of requests that are short enough for proxies, and that goes on through an
 * outage. To give it up is to ask the server to answer now, so that the outcome is always known.
 * Thread-safe.
 */
final class Poll<T> {
  private static final long ROUND = TimeUnit.SECONDS.toNanos(50);

  final String ticket = UUID.randomUUID().toString();
  final CompletableFuture<List<T>> answer = new CompletableFuture<>();

  private final Link link;
  private final Route<Route.Listing<T>> route;
  private final Message message;
  private final ScheduledExecutorService timer;
  private final long start = System.nanoTime();
  private final long wait;
  private @Nullable Future<?> request;
  private boolean withdrawn;

  Poll(
      Link link,
      Route<Route.Listing<T>> route,
      Message message,
      Duration wait,
      ScheduledExecutorService timer) {
    this.link = link;
    this.route = route;
    this.message = wait.isZero() ? message : message.with(Terms.TICKET, ticket);
    this.wait = wait.toNanos();
    this.timer = timer;
  }

  /** Sends the next request. */
  synchronized void ask() {
    if (withdrawn) {
      return;
    }
    long asked = System.nanoTime();
    long round = Math.max(0, Math.min(ROUND, wait - (asked - start)));
    Duration length = Duration.ofMillis((round + 999_999) / 1_000_000);
    HttpRequest.Builder asking =
        link.request(route, message.with(Terms.WAIT, length)).timeout(length.plus(Link.PROMPTLY));
    CompletableFuture<HttpResponse<byte[]>> sent =
        wait == 0 ? link.sendBriefly(asking) : link.send(asking, BodyHandlers.ofByteArray());
    request = sent;
    var unused = sent.whenComplete((reply, failure) -> hear(sent, asked, round == ROUND));
  }

  private void hear(CompletableFuture<HttpResponse<byte[]>> sent, long asked, boolean moreToCome) {
    try {
      List<T> items = link.items(route.reply(), link.await(sent));
      link.outage.succeeded();
      // An empty answer that comes early is final: the take claimed ahead, or was withdrawn.
      if (items.isEmpty() && moreToCome && System.nanoTime() - asked > ROUND * 9 / 10) {
        again(0);
      } else {
        answer.complete(items);
      }
    } catch (CancellationException e) {
      answer.complete(List.of());
    } catch (RuntimeException e) {
      if (Outage.isPassing(e) && System.nanoTime() - start < Math.max(wait, Outage.PATIENCE)) {
        again(link.outage.failed(e));
      } else {
        answer.completeExceptionally(e);
      }
    }
  }

  private synchronized void again(long pause) {
    request = null;
    if (withdrawn) {
      answer.complete(List.of());
    } else {
      var unused = timer.schedule(this::ask, pause, TimeUnit.NANOSECONDS);
    }
  }

  /** No further request is sent. Returns whether one is waiting at the server. */
  synchronized boolean withdraw() {
    withdrawn = true;
    if (request == null) {
      answer.complete(List.of());
    }
    return wait > 0 && !answer.isDone();
  }

  /** For a server that cannot be asked. It gives back what it was about to send. */
  void hangUp() {
    Future<?> last;
    synchronized (this) {
      last = request;
    }
    if (last != null) {
      last.cancel(true);
    }
  }
}
