package dev.linden.internal.wire;

import dev.linden.internal.json.Json;
import dev.linden.internal.value.Limits;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonWriteFeature;

/** The headers and limits of the protocol, and its JSON as bytes. */
public final class Wire {
  public static final int MAX_REQUEST = 16 << 20;
  public static final String SPACES = "/v1/spaces/";
  public static final String JSON = "application/json";
  public static final String IDEMPOTENCY_KEY = "Idempotency-Key";

  /** Who acts, URL-encoded. It counts only for a token that may impersonate. */
  public static final String AS = "Linden-As";

  /** How often an event stream with nothing to say shows that it is alive. */
  public static final Duration HEARTBEAT = Duration.ofSeconds(15);

  /** How long a server keeps a worker known after it last announced itself. */
  public static final Duration ANNOUNCED_FOR = Duration.ofSeconds(10);

  /** A string may pass the limit of a tuple, since an error of any length is cut and kept. */
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .rootValueSeparator("")
          .disable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxStringLength(MAX_REQUEST)
                  .maxNameLength(Limits.MAX_BYTES)
                  .maxNumberLength(Limits.MAX_BYTES)
                  .build())
          .build();

  private Wire() {}

  public static JsonParser parser(InputStream in) {
    return FACTORY.createParser(ObjectReadContext.empty(), in);
  }

  /**
   * It puts nothing between values, and escapes surrogates, of which UTF-8 cannot carry one alone.
   */
  public static JsonGenerator generator(OutputStream out) {
    return FACTORY.createGenerator(ObjectWriteContext.empty(), out);
  }

  public static <T> byte[] bytes(Codec<T> codec, T value) {
    return codec.format(value).getBytes(StandardCharsets.UTF_8);
  }

  /** Reads a body that holds one value. An empty body stands for an empty object. */
  public static <T> T read(Codec<T> codec, InputStream body) {
    try (JsonParser in = parser(body)) {
      T value = in.nextToken() == null ? codec.parse("{}") : codec.read(in);
      if (in.nextToken() != null) {
        throw new IllegalArgumentException("not valid JSON: more follows the first value");
      }
      return value;
    } catch (JacksonException e) {
      throw explain(e);
    }
  }

  /** The same for text, whose strings may be larger than a tuple. */
  public static <T> T read(Codec<T> codec, String json) {
    return read(codec, new ByteArrayInputStream(json.getBytes(StandardCharsets.UTF_8)));
  }

  /** Says what a parser found wrong, and where. */
  public static IllegalArgumentException explain(JacksonException e) {
    TokenStreamLocation place = e.getLocation();
    return place == null || place.getLineNr() < 1
        ? Json.explain(e)
        : within("line " + place.getLineNr() + ", column " + place.getColumnNr(), Json.explain(e));
  }

  /** The same fault, as seen from one level further out. */
  public static IllegalArgumentException within(String place, IllegalArgumentException fault) {
    String inner = String.valueOf(fault.getMessage());
    return new IllegalArgumentException(place + (inner.startsWith("[") ? "" : ": ") + inner, fault);
  }
}
