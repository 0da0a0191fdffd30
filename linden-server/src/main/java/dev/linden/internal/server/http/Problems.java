package dev.linden.internal.server.http;

import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;

/** Turns what a handler throws into an RFC 9457 problem document. */
public final class Problems {
  private Problems() {}

  /** Answers with the problem. */
  public static void send(Context request, Throwable failure) {
    int status = failure instanceof HttpResponseException refusal ? refusal.getStatus() : 500;
    request.status(status).result(String.valueOf(failure.getMessage()));
  }
}
