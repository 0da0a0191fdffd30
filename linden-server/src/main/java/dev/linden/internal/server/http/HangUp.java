package dev.linden.internal.server.http;

import io.javalin.http.Context;
import java.io.IOException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.eclipse.jetty.io.AbstractEndPoint;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.util.BufferUtil;
import org.eclipse.jetty.util.Callback;

/**
 * Notices a caller who leaves while its request waits. Jetty reads nothing from a connection until
 * the reply is complete, so this listens in its place. Thread-safe.
 */
public final class HangUp {
  private final Context request;
  private final EndPoint endPoint;
  private final Runnable action;
  private boolean stopped;
  private boolean gone;
  private boolean overheard;

  private HangUp(Context request, Runnable action) {
    this.request = request;
    this.endPoint = endPoint(request);
    this.action = action;
  }

  /** Call it once the body has been read. The action runs at most once, and may block. */
  public static HangUp watch(Context request, Runnable action) {
    HangUp hangUp = new HangUp(request, action);
    hangUp.listen();
    return hangUp;
  }

  /** Cancels the work if the caller leaves. Whoever cancels it, the result is a refusal. */
  public static <T> CompletableFuture<T> cancelling(Context request, CompletableFuture<T> work) {
    HangUp hangUp = watch(request, () -> work.cancel(false));
    return work.whenComplete((result, failure) -> hangUp.stop())
        .exceptionallyCompose(
            failure ->
                work.isCancelled() ? CompletableFuture.failedFuture(Refusal.stopping()) : work);
  }

  /** For a wait that is too short to be worth listening through. */
  static HangUp later(Context request) {
    return new HangUp(request, () -> {});
  }

  /** Ends the connection abruptly, so that the caller cannot take a part for the whole. */
  static void on(Context request) {
    endPoint(request).close();
  }

  /** Call it before the reply is completed. Returns whether the caller has gone. */
  public synchronized boolean stop() {
    if (!stopped) {
      stopped = true;
      ((AbstractEndPoint) endPoint).getFillInterest().onFail(new CancellationException());
      probe();
      if (overheard) {
        request.header("Connection", "close"); // Then a caller that pipelines asks again.
      }
    }
    return gone;
  }

  private void listen() {
    endPoint.tryFillInterested(Callback.from(this::hear, failure -> hear()));
  }

  private void hear() {
    synchronized (this) {
      if (stopped || gone) {
        return;
      }
      probe();
      if (!gone) {
        listen();
        return;
      }
    }
    action.run();
  }

  private void probe() {
    try {
      int read = endPoint.fill(BufferUtil.allocate(256));
      gone |= read < 0;
      overheard |= read > 0;
    } catch (IOException e) {
      gone = true;
    }
  }

  private static EndPoint endPoint(Context request) {
    return ServletContextRequest.getServletContextRequest(request.req())
        .getConnectionMetaData()
        .getConnection()
        .getEndPoint();
  }
}
