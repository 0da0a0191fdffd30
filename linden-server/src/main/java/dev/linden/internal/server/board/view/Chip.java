package dev.linden.internal.server.board.view;

import dev.linden.Tuple;
import dev.linden.internal.json.Json;
import dev.linden.internal.json.ValueJson;
import dev.linden.internal.json.Words;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One tag.
 *
 * @param name empty for a positional field
 */
public record Chip(String name, String value) {

  /** With each name and value cut to {@code max} characters. */
  public static List<Chip> of(Tuple tuple, int max) {
    List<Chip> chips = new ArrayList<>();
    tuple.tags().forEach((name, value) -> chips.add(of(name, value, max)));
    tuple.fields().forEach(value -> chips.add(of("", value, max)));
    return chips;
  }

  /** A string goes without its quotes only if it cannot be mistaken for another value. */
  public static Chip of(String name, @Nullable Object value, int max) {
    String json = Hidden.escape(Json.write(out -> ValueJson.write(value, out)));
    boolean bare =
        value instanceof String text
            && !text.isBlank()
            && json.length() == text.length() + 2
            && !text.equals("null")
            && !Words.isJson(text)
            && Words.bare(text).equals(text);
    return new Chip(Shown.start(name, max), Shown.start(bare ? String.valueOf(value) : json, max));
  }
}
