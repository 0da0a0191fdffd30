package dev.linden.internal.json;

import dev.linden.Bytes;
import dev.linden.MisfitException;
import dev.linden.Symbol;
import dev.linden.internal.value.Limits;
import dev.linden.internal.value.Text;
import dev.linden.internal.value.Type;
import dev.linden.internal.value.Values;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Values as JSON. */
public final class ValueJson {

  /** The levels of JSON that are none of a value's: the tags, an operator and a marker. */
  static final int WRAPPERS = 3;

  private ValueJson() {}

  /** Plain JSON. */
  public static @Nullable Object readData(JsonParser in) {
    return read(in, false, 1);
  }

  /** Tags or a template: {@code $symbol} and its like mark values, and no key comes twice. */
  public static @Nullable Object readTags(JsonParser in) {
    return read(in, true, 0);
  }

  private static @Nullable Object read(JsonParser in, boolean tags, int depth) {
    if (in.currentToken().isStructStart()) {
      // Only a bound on the recursion: the exact limit is checked as values are made of this.
      Limits.depth(depth - WRAPPERS);
    }
    return switch (in.currentToken()) {
      case VALUE_STRING -> in.getString();
      case VALUE_TRUE, VALUE_FALSE -> in.getBooleanValue();
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> readNumber(in, tags);
      case START_ARRAY -> readArray(in, tags, depth);
      case START_OBJECT -> readObject(in, tags, depth);
      default -> null;
    };
  }

  private static Number readNumber(JsonParser in, boolean tags) {
    if (tags) {
      // Before the costly conversion; a sign, a point and an exponent are not digits.
      Limits.digits(in.getStringLength() - 16);
    }
    if (in.currentToken() == JsonToken.VALUE_NUMBER_FLOAT) {
      try {
        return in.getDecimalValue();
      } catch (NumberFormatException e) {
        throw tags ? Limits.tooManyDigits() : outOfRange(e);
      }
    }
    return in.getNumberType() == JsonParser.NumberType.BIG_INTEGER
        ? in.getBigIntegerValue()
        : Long.valueOf(in.getLongValue());
  }

  static MisfitException outOfRange(NumberFormatException e) {
    return new MisfitException(
        "the data holds a number whose exponent no Java number can hold: read it with dataJson", e);
  }

  private static List<@Nullable Object> readArray(JsonParser in, boolean tags, int depth) {
    List<@Nullable Object> array = new ArrayList<>();
    while (in.nextToken() != JsonToken.END_ARRAY) {
      array.add(read(in, tags, depth + 1));
    }
    return array;
  }

  private static Object readObject(JsonParser in, boolean tags, int depth) {
    Map<String, @Nullable Object> object = new LinkedHashMap<>();
    for (String key = in.nextName(); key != null; key = in.nextName()) {
      if (tags && object.containsKey(key)) {
        throw new IllegalArgumentException("\"" + Text.brief(key) + "\" is given twice");
      }
      in.nextToken();
      object.put(key, read(in, tags, depth + 1));
    }
    if (tags && object.size() == 1) {
      String key = object.keySet().iterator().next();
      return Values.MARKERS.contains(key) ? marked(key, object.get(key)) : object;
    }
    return object;
  }

  /** The value that an object with only this marker stands for. */
  public static Object marked(String marker, @Nullable Object content) {
    if (!(content instanceof String text)) {
      throw new IllegalArgumentException(marker + " takes a string");
    }
    try {
      return switch (marker) {
        case "$symbol" -> new Symbol(text);
        case "$bytes" -> Bytes.valueOf(text);
        default -> Instant.parse(text);
      };
    } catch (IllegalArgumentException | DateTimeException e) {
      String wanted = marker.equals("$bytes") ? "Base64" : "a time such as 2030-01-31T12:00:00Z";
      throw new IllegalArgumentException(
          marker + " takes " + wanted + ", not \"" + Text.brief(text) + "\"", e);
    }
  }

  /** Writes a value that {@link Values#of} returned. */
  public static void write(@Nullable Object value, JsonGenerator out) {
    if (value == null) {
      out.writeNull();
    } else if (value instanceof String text) {
      out.writeString(text);
    } else if (value instanceof Number) {
      out.writeNumber(value.toString());
    } else if (value instanceof Boolean truth) {
      out.writeBoolean(truth);
    } else if (value instanceof List<?> array) {
      out.writeStartArray();
      array.forEach(item -> write(item, out));
      out.writeEndArray();
    } else if (value instanceof Map<?, ?> object) {
      out.writeStartObject();
      object.forEach((key, item) -> write(item, out.writeName((String) key)));
      out.writeEndObject();
    } else {
      out.writeStartObject()
          .writeStringProperty("$" + Type.of(value), value.toString())
          .writeEndObject();
    }
  }
}
