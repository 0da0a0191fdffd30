package dev.linden.internal.server.http;

import dev.linden.StoreException;
import dev.linden.internal.thread.Threads;
import dev.linden.internal.value.Limits;
import dev.linden.internal.wire.Wire;
import io.javalin.http.Context;
import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletInputStream;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Receives bodies without holding a thread, so a slow sender holds up nobody. A large body then
 * waits on disk for one of a few threads, so that the heap holds only a few at once. Thread-safe.
 */
public final class Uploads {
  /** The limit of a body that is read as a stream. */
  static final long ANY_SIZE = Long.MAX_VALUE;

  private static final long HEAP = Runtime.getRuntime().maxMemory();
  private static final long HEAP_FOR_A_LARGE_BODY = 16L * Wire.MAX_REQUEST;

  /**
   * A body that is over its limit is read to its end before it is refused, unless it declares this
   * much more, or takes long. A client that is cut off while it sends sees a broken pipe, not the
   * reason.
   */
  private static final long MOST_DISCARDED = 64 << 20;

  private static final Executor AFTER_DISCARDING =
      CompletableFuture.delayedExecutor(2, TimeUnit.SECONDS);
  private static final int BUFFER = 8 << 10;

  private final Semaphore room = new Semaphore((int) Math.min(256 << 20, HEAP / 16));
  private final Executor large =
      lane("linden-large-request", (int) Math.max(1, Math.min(8, HEAP / HEAP_FOR_A_LARGE_BODY)));
  private final Executor loads = lane("linden-load", 2);

  /**
   * Call it inside {@link Context#future}.
   *
   * @param work may block; the body is good only until it returns
   */
  public <T> CompletableFuture<T> receive(
      Context request, long limit, Function<Upload, CompletableFuture<T>> work) {
    long excess = Math.max(0, request.req().getContentLengthLong()) - limit;
    if (excess > MOST_DISCARDED || (excess > 0 && request.header("Expect") != null)) {
      return CompletableFuture.failedFuture(tooLarge(limit));
    }
    Upload body = new Upload(room);
    Supplier<CompletableFuture<T>> closing =
        () -> {
          try (body) {
            return work.apply(body);
          }
        };
    return arrival(request, limit, body)
        .thenCompose(
            size ->
                size <= Upload.SMALL
                    ? closing.get()
                    : CompletableFuture.completedFuture(size)
                        .thenComposeAsync(
                            same -> closing.get(), limit == ANY_SIZE ? loads : large));
  }

  private static CompletableFuture<Long> arrival(Context request, long limit, Upload body) {
    CompletableFuture<Long> arrived = new CompletableFuture<>();
    try {
      ServletInputStream in = request.req().getInputStream();
      Reader reader = new Reader(in, limit, body, arrived, new AtomicBoolean());
      if (request.req().getContentLengthLong() > limit) {
        reader.discardTheRest();
      }
      in.setReadListener(reader);
    } catch (IOException e) {
      arrived.completeExceptionally(broken(e));
    }
    return arrived;
  }

  private record Reader(
      ServletInputStream in,
      long limit,
      Upload body,
      CompletableFuture<Long> arrived,
      AtomicBoolean over)
      implements ReadListener {

    @Override
    public void onDataAvailable() throws IOException {
      byte[] buffer = new byte[BUFFER];
      while (!arrived.isDone() && !in.isFinished() && in.isReady()) {
        int length = Math.max(0, in.read(buffer));
        if (over.get() || length > limit - body.size()) {
          discardTheRest();
        } else {
          add(buffer, length);
        }
      }
    }

    void discardTheRest() {
      if (!over.getAndSet(true)) {
        AFTER_DISCARDING.execute(() -> fail(tooLarge(limit)));
      }
    }

    private void add(byte[] buffer, int length) {
      try {
        body.add(buffer, length);
      } catch (StoreException e) {
        fail(e);
      }
    }

    @Override
    public void onAllDataRead() {
      if (over.get()) {
        fail(tooLarge(limit));
      } else {
        arrived.complete(body.size());
      }
    }

    @Override
    public void onError(Throwable failure) {
      fail(broken(failure));
    }

    private void fail(RuntimeException failure) {
      if (arrived.completeExceptionally(failure)) {
        body.close();
      }
    }
  }

  private static Refusal broken(Throwable failure) {
    return failure instanceof TimeoutException || failure.getCause() instanceof TimeoutException
        ? new Refusal(408, "timeout", "the body stopped coming: send it without long pauses")
        : new Refusal(400, "bad-input", "the body is cut short, or its chunks are malformed");
  }

  private static Limits.Exceeded tooLarge(long limit) {
    return new Limits.Exceeded(
        "the request is over the limit of "
            + (limit >= 1 << 20 ? (limit >> 20) + " MiB" : limit + " bytes")
            + ": send less at a time. Only /load, which is for tuples, takes any size");
  }

  private static Executor lane(String name, int threads) {
    ThreadPoolExecutor lane =
        new ThreadPoolExecutor(
            threads,
            threads,
            10,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            Threads.daemons(name));
    lane.allowCoreThreadTimeOut(true);
    return lane;
  }
}
