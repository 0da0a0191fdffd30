package dev.linden.internal.wire;

import java.util.List;

/**
 * One operation of the API.
 *
 * @param path under the space's own; {@code {id}} stands for the field of that name
 * @param fields what the request may hold
 * @param reply for a {@link Listing}, what it has
 */
public record Route<R>(String method, String path, List<Field<?>> fields, R reply) {

  /**
   * A reply of any length: an object with one array, which is written and read an item at a time.
   */
  public record Listing<T>(String name, Codec<T> item) {}

  public Codec<Message> request() {
    return Message.closed(fields);
  }

  public boolean hasBody() {
    return method.equals("POST");
  }
}
