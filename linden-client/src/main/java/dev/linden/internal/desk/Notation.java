package dev.linden.internal.desk;

import dev.linden.Symbol;
import dev.linden.facts.Edn;
import dev.linden.internal.facts.edn.Name;
import dev.linden.internal.json.Json;
import dev.linden.internal.json.ValueJson;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** How a row is written on one line. */
public enum Notation {
  /** An array. Values are as in tags; a set is an array, and a keyword as a key is its name. */
  JSON,
  /** A vector, which reads back exactly. */
  EDN,
  /** A JSON array of strings, each a value as a person would read it. */
  TEXT;

  public String line(List<? extends @Nullable Object> row) {
    return switch (this) {
      case JSON -> json(row);
      case EDN -> Edn.print(row);
      case TEXT -> JSON.line(row.stream().map(Notation::text).toList());
    };
  }

  public static String json(@Nullable Object value) {
    return Json.write(out -> write(value, out));
  }

  public static String text(@Nullable Object value) {
    return value instanceof String || value instanceof Instant
        ? value.toString()
        : Edn.print(value);
  }

  private static void write(@Nullable Object value, JsonGenerator out) {
    if (value instanceof Collection<?> items) {
      out.writeStartArray();
      items.forEach(item -> write(item, out));
      out.writeEndArray();
    } else if (value instanceof Map<?, ?> map) {
      out.writeStartObject();
      map.forEach(
          (key, item) ->
              write(item, out.writeName(key instanceof Symbol word ? word.name() : text(key))));
      out.writeEndObject();
    } else if (value instanceof Name) {
      out.writeString(value.toString());
    } else {
      ValueJson.write(value, out);
    }
  }
}
