package dev.linden.internal.server.http;

import dev.linden.Tuple;
import dev.linden.internal.wire.Terms;
import dev.linden.internal.wire.Wire;
import java.io.InputStream;
import java.util.Iterator;
import java.util.NoSuchElementException;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** The tuples of a body of any size: JSON Lines, an array, or {@code {"tuples": […]}}. */
final class TupleStream implements Iterator<Tuple> {
  private final JsonParser in;
  private final boolean enveloped;
  private final boolean inArray;
  private long count;
  private boolean more;

  TupleStream(Upload body) {
    enveloped = isEnveloped(body.open());
    in = Wire.parser(body.open());
    try {
      if (in.nextToken() != null && enveloped) {
        in.nextValue();
      }
      inArray = in.isExpectedStartArrayToken();
      more = inArray ? advance() : in.hasCurrentToken();
    } catch (JacksonException e) {
      throw Wire.explain(e);
    }
  }

  static boolean isEnveloped(InputStream body) {
    try (JsonParser start = Wire.parser(body)) {
      return start.nextToken() == JsonToken.START_OBJECT
          && Terms.TUPLES.name().equals(start.nextName())
          && start.nextToken() == JsonToken.START_ARRAY;
    } catch (JacksonException e) {
      throw Wire.explain(e);
    }
  }

  @Override
  public boolean hasNext() {
    return more;
  }

  @Override
  public Tuple next() {
    if (!more) {
      throw new NoSuchElementException();
    }
    try {
      Tuple tuple = read();
      more = advance();
      return tuple;
    } catch (JacksonException e) {
      throw Wire.explain(e);
    }
  }

  private Tuple read() {
    int line = in.currentTokenLocation().getLineNr();
    try {
      Tuple tuple = Terms.A_TUPLE.read(in);
      count++;
      return tuple;
    } catch (IllegalArgumentException e) {
      throw Wire.within(inArray ? "tuples[" + count + "]" : "line " + line, e);
    }
  }

  private boolean advance() {
    JsonToken token = in.nextToken();
    if (token != JsonToken.END_ARRAY) {
      return token != null;
    } else if ((enveloped && in.nextToken() != JsonToken.END_OBJECT) || in.nextToken() != null) {
      throw new IllegalArgumentException("more follows the array of tuples, and nothing may");
    }
    return false;
  }
}
