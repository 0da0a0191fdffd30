package dev.linden.internal.json;

import dev.linden.internal.value.Limits;
import dev.linden.internal.value.Text;
import java.io.InputStream;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.JsonRecyclerPools;

/** Jackson's streaming API, set to Linden's limits. */
public final class Json {

  static final JsonFactory FACTORY =
      JsonFactory.builder()
          .recyclerPool(JsonRecyclerPools.threadLocalPool())
          .rootValueSeparator("")
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxStringLength(Limits.MAX_BYTES)
                  .maxNameLength(Limits.MAX_BYTES)
                  .maxNumberLength(Limits.MAX_BYTES)
                  .build())
          .build();

  private Json() {}

  /** A parser for a stream of values in any Unicode encoding. */
  public static JsonParser parser(InputStream in) {
    return FACTORY.createParser(ObjectReadContext.empty(), in);
  }

  /** Reads a text that holds exactly one value. */
  public static <T extends @Nullable Object> T parse(String json, Function<JsonParser, T> reader) {
    try (JsonParser in = FACTORY.createParser(ObjectReadContext.empty(), json)) {
      if (in.nextToken() == null) {
        throw new IllegalArgumentException("not valid JSON: it is empty");
      }
      T value = reader.apply(in);
      if (in.nextToken() != null) {
        throw new IllegalArgumentException("not valid JSON: more follows the first value");
      }
      return value;
    } catch (JacksonException e) {
      throw explain(e);
    }
  }

  /** Says what a parser found wrong, without Jackson's advice to programmers. */
  public static IllegalArgumentException explain(JacksonException e) {
    if (e instanceof StreamConstraintsException) {
      return Limits.tooLarge();
    }
    String cause =
        String.valueOf(e.getOriginalMessage())
            .replaceFirst(
                "(?s)( \\((start marker|for \\w+ starting) at|: enable `| \\(not recognized as one since|\n).*",
                "");
    return new IllegalArgumentException("not valid JSON: " + cause, e);
  }

  /** Compact JSON that any store can hold. */
  public static String write(Consumer<JsonGenerator> writer) {
    return escapeLoneSurrogates(Pen.write(writer));
  }

  /** The value under the parser as compact JSON, with its numbers spelled as they were. */
  public static String copy(JsonParser in) {
    return copy(in, Limits.MAX_DEPTH);
  }

  static String copy(JsonParser in, int maxDepth) {
    return write(
        out -> {
          int depth = 0;
          long size = 0;
          do {
            JsonToken token = in.currentToken();
            depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
            Limits.depth(depth - maxDepth + Limits.MAX_DEPTH);
            size += in.getStringLength();
            Limits.size(size);
            if (token == JsonToken.PROPERTY_NAME) {
              Limits.key(in.currentName());
            }
            if (token.isNumeric()) {
              out.writeNumber(in.getString());
            } else {
              out.copyCurrentEvent(in);
            }
          } while (depth > 0 && in.nextToken() != null);
        });
  }

  // UTF-8 cannot carry a lone surrogate, but an escape can.
  private static String escapeLoneSurrogates(String json) {
    for (int i = 0; i < json.length(); i++) {
      if (Character.isSurrogate(json.charAt(i))) {
        StringBuilder escaped = new StringBuilder(json.length());
        json.codePoints()
            .forEach(
                c -> {
                  if (Text.isLoneSurrogate(c)) {
                    escaped.append("\\u").append(Integer.toHexString(c));
                  } else {
                    escaped.appendCodePoint(c);
                  }
                });
        return escaped.toString();
      }
    }
    return json;
  }
}
