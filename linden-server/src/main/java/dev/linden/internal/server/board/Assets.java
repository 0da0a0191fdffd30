package dev.linden.internal.server.board;

import io.javalin.http.ContentType;
import io.javalin.http.Context;
import io.javalin.http.NotFoundResponse;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The styles, scripts and pictures. They need no token. */
final class Assets {

  private static final Pattern NAME = Pattern.compile("[a-z]+\\.(css|js|svg)");
  private static final Map<String, String> TYPES =
      Map.of("css", ContentType.CSS, "js", ContentType.JAVASCRIPT, "svg", "image/svg+xml");

  private Assets() {}

  static void send(Context request) {
    String name = request.pathParam("name");
    byte[] content =
        Optional.of(name)
            .filter(NAME.asMatchPredicate())
            .flatMap(unused -> resource("assets/" + name))
            .orElseThrow(NotFoundResponse::new);
    Guards.setHeaders(request);
    request
        .header("Cache-Control", "no-cache")
        .header("ETag", "\"" + Integer.toHexString(Arrays.hashCode(content)) + "\"")
        .contentType(TYPES.get(name.substring(name.indexOf('.') + 1)) + "; charset=utf-8")
        .result(content);
  }

  static Optional<byte[]> resource(String path) {
    try (InputStream in = Assets.class.getResourceAsStream(path)) {
      return in == null ? Optional.empty() : Optional.of(in.readAllBytes());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
