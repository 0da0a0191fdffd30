package dev.linden.internal.facts.stream;

import dev.linden.Bytes;

/**
 * Whose a stream is. A replica keeps its original's.
 *
 * @param stream the name under which it is written
 * @param key the public half
 */
public record Author(String stream, Bytes key) {

  @Override
  public String toString() {
    return stream + " with the key " + key;
  }
}
