package dev.linden.internal.server.board.page;

import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.jetty.util.UrlEncoded;

/** What a form or a query holds. */
public record Fields(Map<String, List<String>> values) {

  public static final Fields NONE = new Fields(Map.of());

  private static final int MOST_FIELDS = 32;

  /** Reads a form's body. */
  public static Fields read(InputStream body) {
    Map<String, List<String>> values = new HashMap<>();
    try (body) {
      UrlEncoded.decodeUtf8To(
          body, (name, value) -> values.put(name, List.of(value)), -1, MOST_FIELDS);
    } catch (IOException | IllegalStateException | IllegalArgumentException e) {
      // Without the cause, which may quote a token.
      throw new IllegalArgumentException("The form is malformed.");
    }
    return new Fields(values);
  }

  /** Empty if there is no such field. */
  public String get(String name) {
    return values.getOrDefault(name, List.of()).stream().findFirst().orElse("");
  }
}
