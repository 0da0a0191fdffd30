package dev.linden.internal.wire;

import dev.linden.internal.json.Json;
import dev.linden.internal.value.Limits;
import dev.linden.internal.value.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/**
 * How one kind of value is read and written as JSON. A reader starts on the value's first token and
 * stops on its last, and throws {@link IllegalArgumentException} at anything else.
 */
public record Codec<T>(Function<JsonParser, T> reader, BiConsumer<T, JsonGenerator> writer) {

  public static final Codec<String> TEXT =
      new Codec<>(
          in -> expect(in, JsonToken.VALUE_STRING, "a string").getString(),
          (text, out) -> out.writeString(text));

  public static final Codec<Boolean> TRUTH =
      new Codec<>(
          in ->
              in.hasToken(JsonToken.VALUE_TRUE)
                  || expect(in, JsonToken.VALUE_FALSE, "true or false").getBooleanValue(),
          (truth, out) -> out.writeBoolean(truth));

  public static final Codec<Long> COUNT =
      new Codec<>(in -> whole(in, Long.MAX_VALUE), (number, out) -> out.writeNumber(number));

  public static final Codec<Integer> INTEGER =
      new Codec<>(
          in -> (int) whole(in, Integer.MAX_VALUE), (number, out) -> out.writeNumber(number));

  /** The most items in a list, so that a request of tiny ones cannot fill the heap. */
  public static final int MOST_ITEMS = 100_000;

  private static final int LONGEST_NUMBER = 18;

  public T read(JsonParser in) {
    return reader.apply(in);
  }

  public void write(T value, JsonGenerator out) {
    writer.accept(value, out);
  }

  public T parse(String json) {
    return Json.parse(json, reader);
  }

  public String format(T value) {
    return Json.write(out -> write(value, out));
  }

  /** For what is written as this codec's value is. */
  public <U> Codec<U> as(Function<T, U> to, Function<U, T> from) {
    return new Codec<>(reader.andThen(to), (value, out) -> write(from.apply(value), out));
  }

  /** A string, which is the value's {@code toString}. */
  public static <T> Codec<T> text(Function<String, T> parse) {
    return TEXT.as(parse, Object::toString);
  }

  /** One of an enum's names, in lower case. */
  public static <E extends Enum<E>> Codec<E> word(Class<E> type) {
    Map<E, String> words = new EnumMap<>(type);
    Map<String, E> values = new LinkedHashMap<>();
    for (E value : type.getEnumConstants()) {
      String word = value.name().toLowerCase(Locale.ROOT).replace('_', '-');
      words.put(value, word);
      values.put(word, value);
    }
    return TEXT.as(
        word -> {
          E value = values.get(word);
          if (value == null) {
            throw new IllegalArgumentException(
                "\"" + Text.brief(word) + "\" is none of " + String.join(", ", values.keySet()));
          }
          return value;
        },
        words::get);
  }

  /** An array. In reading, a lone item stands for an array of one. */
  public Codec<List<T>> list() {
    return new Codec<>(
        in -> in.isExpectedStartArrayToken() ? items(in) : List.of(read(in)),
        (items, out) -> {
          out.writeStartArray();
          items.forEach(item -> write(item, out));
          out.writeEndArray();
        });
  }

  private List<T> items(JsonParser in) {
    List<T> items = new ArrayList<>();
    while (in.nextToken() != JsonToken.END_ARRAY) {
      if (items.size() == MOST_ITEMS) {
        throw new Limits.Exceeded(
            "over the limit of " + MOST_ITEMS + " items: send fewer at a time");
      }
      try {
        items.add(read(in));
      } catch (IllegalArgumentException e) {
        throw Wire.within("[" + items.size() + "]", e);
      }
    }
    return items;
  }

  /** An object whose keys are data. */
  public <K> Codec<Map<K, T>> map(Function<String, K> key) {
    return new Codec<>(
        in -> {
          expect(in, JsonToken.START_OBJECT, "an object");
          Map<K, T> map = new LinkedHashMap<>();
          for (String name = in.nextName(); name != null; name = in.nextName()) {
            in.nextToken();
            map.put(key.apply(name), read(in));
          }
          return Collections.unmodifiableMap(map);
        },
        (map, out) -> {
          out.writeStartObject();
          map.forEach((name, value) -> write(value, out.writeName(String.valueOf(name))));
          out.writeEndObject();
        });
  }

  static JsonParser expect(JsonParser in, JsonToken token, String wanted) {
    if (!in.hasToken(token)) {
      throw misfit(in, wanted);
    }
    return in;
  }

  private static long whole(JsonParser in, long most) {
    if (!in.hasToken(JsonToken.VALUE_NUMBER_INT)
        || in.getStringLength() > LONGEST_NUMBER
        || in.getLongValue() > most
        || in.getLongValue() < -most - 1) {
      throw misfit(in, "a whole number up to " + most);
    }
    return in.getLongValue();
  }

  private static IllegalArgumentException misfit(JsonParser in, String wanted) {
    String found =
        switch (in.currentToken()) {
          case START_OBJECT -> "an object";
          case START_ARRAY -> "an array";
          case VALUE_STRING -> "a string";
          default -> Text.brief(in.getString());
        };
    return new IllegalArgumentException("give " + wanted + ", not " + found);
  }
}
