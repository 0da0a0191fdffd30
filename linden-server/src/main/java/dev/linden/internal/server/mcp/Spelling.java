package dev.linden.internal.server.mcp;

import dev.linden.internal.json.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Takes JSON text apart without turning it into values, so that numbers keep their digits. */
final class Spelling {

  private Spelling() {}

  /** Of an object. */
  static Map<String, String> members(String json) {
    return Json.parse(
        json,
        in -> {
          Map<String, String> members = new LinkedHashMap<>();
          for (String name = in.nextName(); name != null; name = in.nextName()) {
            in.nextToken();
            members.put(name, value(in, json));
          }
          return members;
        });
  }

  /** Of an array, up to a limit. */
  static List<String> elements(String json, int most) {
    return Json.parse(
        json,
        in -> {
          List<String> elements = new ArrayList<>();
          while (in.nextToken() != JsonToken.END_ARRAY) {
            if (elements.size() == most) {
              throw new IllegalArgumentException("over the limit of " + most + " in one call");
            }
            elements.add(value(in, json));
          }
          return elements;
        });
  }

  private static String value(JsonParser in, String json) {
    if (!in.currentToken().isStructStart()) {
      return Json.copy(in);
    }
    int start = (int) in.currentTokenLocation().getCharOffset();
    in.skipChildren();
    return json.substring(start, (int) in.currentTokenLocation().getCharOffset() + 1);
  }
}
