package dev.linden.internal.server.mcp;

import dev.linden.Entry;
import dev.linden.Tuple;
import dev.linden.internal.json.Json;
import dev.linden.internal.value.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import tools.jackson.core.JsonGenerator;

/**
 * A tool's result: one JSON object, as text and never as structured content, which clients would
 * read into doubles.
 */
final class Answer {

  /** About how many characters of tuples one result holds, so that it fits a model's context. */
  static final int ROOM = 32_000;

  private Answer() {}

  static String of(Consumer<JsonGenerator> fields) {
    return Json.write(
        out -> {
          out.writeStartObject();
          fields.accept(out);
          out.writeEndObject();
        });
  }

  /** Each as JSON. Those that do not fit are cut, the smaller ones being served first. */
  static List<String> tuples(List<Entry> entries) {
    List<String> shown = new ArrayList<>(entries.stream().map(Entry::toString).toList());
    List<Integer> bySize =
        IntStream.range(0, shown.size())
            .boxed()
            .sorted(Comparator.comparingInt(i -> shown.get(i).length()))
            .toList();
    int room = ROOM;
    int left = shown.size();
    for (int i : bySize) {
      int share = room / left--;
      if (shown.get(i).length() > share) {
        shown.set(i, cut(entries.get(i), share));
      }
      room -= Math.min(share, shown.get(i).length());
    }
    return shown;
  }

  private static String cut(Entry entry, int share) {
    Tuple tuple = entry.tuple();
    return of(
        out -> {
          out.writeStringProperty("id", entry.id().toString());
          if (tuple.tagsJson().length() <= share / 4) {
            out.writeName("tags").writeRawValue(tuple.tagsJson());
          }
          out.writeStringProperty("state", entry.state().toString());
          out.writeStringProperty("putBy", entry.putBy());
          if (entry.leaseUntil() != null) {
            out.writeStringProperty("leaseUntil", entry.leaseUntil().toString());
          }
          if (tuple.dataJson() != null) {
            out.writeStringProperty("dataStart", Text.cut(tuple.dataJson(), share / 4));
          }
          out.writeStringProperty(
              "cut",
              "Too large to show here: "
                  + tuple.toString().length()
                  + " characters. To read it all, call inspect with this id and offset 0.");
        });
  }

  /** One page of a tuple's JSON text. */
  static String page(Tuple tuple, int offset) {
    String json = tuple.toString();
    if (offset >= json.length()) {
      throw new IllegalArgumentException(
          "offset: the tuple has only " + json.length() + " characters");
    }
    int full = Math.min(json.length(), offset + ROOM / 2); // Quoting may double it.
    int end = full < json.length() && Character.isLowSurrogate(json.charAt(full)) ? full - 1 : full;
    return of(
        out -> {
          out.writeStringProperty("text", json.substring(offset, end));
          if (end < json.length()) {
            out.writeNumberProperty("nextOffset", end);
          }
        });
  }
}
