package dev.linden.internal.server.board;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.http.Context;
import io.javalin.http.ServiceUnavailableResponse;
import java.io.IOException;
import java.util.concurrent.Semaphore;

/**
 * Sends a page. A large one holds a thread for as long as its reader stalls, so only a few go at
 * once, and the rest of the server is never short of threads or memory for them.
 */
final class Delivery {

  private static final int LARGE = 256 << 10;
  private static final Semaphore TURNS = new Semaphore(8);

  private Delivery() {}

  static void send(Context request, int status, String type, String text) {
    byte[] content = text.getBytes(UTF_8);
    request.status(status).contentType(type + "; charset=utf-8");
    if (content.length < LARGE) {
      request.result(content);
    } else if (TURNS.tryAcquire()) {
      try {
        request.res().getOutputStream().write(content);
      } catch (IOException readerHasGone) {
        // Jetty has closed the connection, and nobody is left to tell.
      } finally {
        TURNS.release();
      }
    } else {
      throw new ServiceUnavailableResponse(
          "Too many large pages are on their way. Try again in a moment.");
    }
  }
}
