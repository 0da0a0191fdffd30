package dev.linden.internal.client;

import dev.linden.StoreException;
import dev.linden.internal.thread.Threads;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One reply from a server that is not trusted to be brief or to finish. The JDK's own timeout ends
 * with the headers.
 */
final class Fetch {
  /** Far more than a segment, a page of entries or a part of a transaction ever has. */
  private static final int LARGEST = 32 << 20;

  private static final Duration LONGEST = Duration.ofMinutes(2);

  private final ByteArrayOutputStream body = new ByteArrayOutputStream();
  private final CompletableFuture<byte[]> whole = new CompletableFuture<>();
  private final Link link;

  private Fetch(Link link) {
    this.link = link;
  }

  /** The body of a successful reply. Cancelling the future hangs up. */
  static CompletableFuture<byte[]> start(Link link, HttpRequest.Builder request) {
    Fetch fetch = new Fetch(link);
    CompletableFuture<HttpResponse<Void>> sent =
        link.send(request, BodyHandlers.ofByteArrayConsumer(piece -> piece.ifPresent(fetch::add)));
    CompletableFuture<?> unused =
        sent.copy().orTimeout(LONGEST.toSeconds(), TimeUnit.SECONDS).whenComplete(fetch::end);
    unused = fetch.whole.whenComplete((bytes, failure) -> sent.cancel(true));
    return fetch.whole;
  }

  /** The same, repeated through an outage. */
  static byte[] of(Link link, HttpRequest.Builder request) {
    return link.outage.rideOut(() -> Threads.join(start(link, request.timeout(Link.PROMPTLY))));
  }

  private void add(byte[] piece) {
    if (body.size() <= LARGEST - piece.length) {
      body.writeBytes(piece);
    } else {
      whole.completeExceptionally(
          StoreException.lasting(
              link.replies.address() + " sends more than Linden ever does: check the URL", null));
    }
  }

  private void end(@Nullable HttpResponse<Void> reply, @Nullable Throwable failure) {
    if (reply == null) {
      whole.completeExceptionally(link.replies.unreachable(Objects.requireNonNull(failure)));
    } else if (reply.statusCode() == 200) {
      whole.complete(body.toByteArray());
    } else {
      InputStream problem = new ByteArrayInputStream(body.toByteArray());
      whole.completeExceptionally(link.replies.problem(reply.statusCode(), problem).exception());
    }
  }
}
