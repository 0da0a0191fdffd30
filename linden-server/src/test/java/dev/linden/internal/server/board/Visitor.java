package dev.linden.internal.server.board;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import dev.linden.internal.server.board.view.Shown;
import java.net.CookieManager;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jsoup.Connection;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.FormElement;

/** A browser without scripts: it keeps cookies, follows redirects and fills in forms. */
final class Visitor {

  private final URI server;
  private final HttpClient http =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .cookieHandler(new CookieManager())
          .followRedirects(HttpClient.Redirect.NORMAL)
          .build();

  HttpResponse<String> response;
  Document page;

  Visitor(URI server) {
    this.server = server;
  }

  Visitor signIn(String token) {
    return get("/sign-in").press("Sign in", "token", token);
  }

  Visitor get(String path) {
    return send(HttpRequest.newBuilder(server.resolve(path)));
  }

  /** A page of the default space, once it has stopped looking. */
  Visitor open(String path, String... query) {
    await()
        .atMost(Duration.ofMinutes(1))
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .until(
            () -> get(Shown.link("/spaces/default" + path, query)).all(".busy, .stale").isEmpty());
    return this;
  }

  /**
   * Presses the first button with this text, after typing values into the fields that are named.
   */
  Visitor press(String label, String... typed) {
    Element button =
        page.select("button").stream()
            .filter(one -> one.text().equals(label))
            .findFirst()
            .orElseThrow();
    FormElement form = (FormElement) button.closest("form");
    Map<String, String> fields = new LinkedHashMap<>();
    for (Connection.KeyVal field : form.formData()) {
      fields.put(field.key(), field.value());
    }
    form.select("textarea").forEach(area -> fields.put(area.attr("name"), area.wholeText()));
    fields.put(button.attr("name"), button.val());
    for (int i = 0; i < typed.length; i += 2) {
      fields.put(typed[i], typed[i + 1]);
    }
    String body =
        fields.entrySet().stream()
            .map(
                field ->
                    field.getKey()
                        + "="
                        + URLEncoder.encode(field.getValue().replace("\n", "\r\n"), UTF_8))
            .collect(Collectors.joining("&"));
    return post(form.attr("action"), body, "Origin", server.toString());
  }

  Visitor post(String path, String body, String... headers) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(server.resolve(path))
            .header("Content-Type", "application/x-www-form-urlencoded")
            .POST(HttpRequest.BodyPublishers.ofString(body));
    return send(headers.length == 0 ? request : request.headers(headers));
  }

  int status() {
    return response.statusCode();
  }

  String path() {
    return response.uri().getPath();
  }

  String text(String selector) {
    return page.select(selector).text();
  }

  List<String> all(String selector) {
    return page.select(selector).eachText();
  }

  private Visitor send(HttpRequest.Builder request) {
    response = http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString()).join();
    page = Jsoup.parse(response.body(), response.uri().toString());
    return this;
  }
}
