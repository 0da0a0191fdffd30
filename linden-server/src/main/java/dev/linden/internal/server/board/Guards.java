package dev.linden.internal.server.board;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linden.internal.server.board.page.Fields;
import dev.linden.internal.server.http.Problems;
import dev.linden.internal.server.http.Uploads;
import dev.linden.internal.wire.Problem;
import io.javalin.http.Context;
import io.javalin.http.ForbiddenResponse;
import io.javalin.http.Handler;
import java.net.URLEncoder;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;

/** What stands between a browser and every page: headers, the check on forms, and error pages. */
final class Guards {

  private static final Map<String, String> HEADERS =
      Map.of(
          "Content-Security-Policy",
          "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
              + " connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
          "X-Content-Type-Options",
          "nosniff",
          // With no-referrer, browsers would also hide the Origin of the board's own forms.
          "Referrer-Policy",
          "same-origin",
          "Cross-Origin-Opener-Policy",
          "same-origin",
          "Cross-Origin-Resource-Policy",
          "same-origin",
          "Cache-Control",
          "no-store");

  private Guards() {}

  static void setHeaders(Context request) {
    HEADERS.forEach(request::header);
  }

  static Handler page(Consumer<Context> page) {
    return request -> {
      setHeaders(request);
      try {
        page.accept(request);
      } catch (RuntimeException e) {
        fail(request, e);
      }
    };
  }

  /**
   * A form, whose body holds no thread while it arrives.
   *
   * @param limit in bytes; it may refuse the request, before any of the body is read
   */
  static Handler form(
      Uploads uploads, ToLongFunction<Context> limit, BiConsumer<Context, Fields> form) {
    return page(
        request -> {
          if (!isFromTheBoard(request)) {
            throw new ForbiddenResponse("The form came from another site, so nothing was done.");
          }
          long bytes = limit.applyAsLong(request);
          request.future(
              () ->
                  uploads
                      .receive(
                          request,
                          bytes,
                          body -> {
                            form.accept(request, Fields.read(body.open()));
                            return CompletableFuture.completedFuture(true);
                          })
                      .exceptionally(
                          failure -> {
                            fail(request, failure);
                            return false;
                          }));
        });
  }

  /**
   * SameSite cookies are not enough: another port or subdomain is the same site. Browsers say where
   * a form is from in Sec-Fetch-Site, which they send only with TLS or on loopback, and in Origin.
   */
  private static boolean isFromTheBoard(Context request) {
    String site = request.header("Sec-Fetch-Site");
    if (site != null) {
      return site.equals("same-origin");
    }
    String origin = request.header("Origin");
    return ("http://" + request.host()).equals(origin)
        || ("https://" + request.host()).equals(origin);
  }

  static void fail(Context request, Throwable failure) {
    Problem problem = Problems.of(failure);
    if (problem.status() == 401) {
      Sessions.demand(request);
      return;
    }
    String title =
        switch (problem.status()) {
          case 403 -> "That is not allowed";
          case 404 -> "Not found";
          case 503 -> "Not available just now";
          default -> "That could not be done";
        };
    String detail =
        problem.status() == 413
            ? "The form holds more than a tuple can. Go back, and shorten it."
            : problem.detail();
    Map<String, String> path = request.pathParamMap();
    String home =
        path.containsKey("id")
            ? "/spaces/" + URLEncoder.encode(path.getOrDefault("space", ""), UTF_8)
            : "/";
    Html.send(
        request,
        problem.status(),
        "failure",
        Map.of("title", title, "problem", detail, "home", home));
  }
}
