package dev.linden.internal.facts.content;

import org.jspecify.annotations.Nullable;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.dataformat.cbor.CBORFactory;

/**
 * Values as deterministic CBOR (RFC 8949, section 4.2.1). These bytes are hashed and signed, so
 * they can never change.
 */
public final class Cbor {

  static final int BIGNUM = 2;
  static final int NEGATIVE_BIGNUM = 3;
  static final int DECIMAL = 4;

  /** An array of a type's name and its parts: for what has no tag of its own. */
  static final int NAMED = 27;

  static final int SYMBOL = 39;
  static final int SET = 258;

  /** RFC 9581: a map with the seconds under 1, and the nanoseconds, if any, under -9. */
  static final int INSTANT = 1001;

  /** The parts are keys and values, alternating. Jackson's own maps have only text for keys. */
  static final String MAP = "map";

  /** The part is the code units, big-endian, of a string that UTF-8 cannot hold. */
  static final String UTF_16 = "utf-16";

  // No length needs a limit: all of the input is in memory already.
  static final CBORFactory FACTORY =
      CBORFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNameLength(Integer.MAX_VALUE)
                  .maxStringLength(Integer.MAX_VALUE)
                  .build())
          .build();

  private Cbor() {}

  /** The same bytes for values that are equal: 1.0 is written as 1, and 8.30 as 8.3. */
  public static byte[] canonical(@Nullable Object value) {
    return new CborWriter(true).value(value).finish();
  }

  /** As {@link #canonical}, except that a decimal keeps its scale, and so comes back as it was. */
  public static byte[] encode(@Nullable Object value) {
    return new CborWriter().value(value).finish();
  }

  /**
   * Reads one value.
   *
   * @throws IllegalArgumentException if the bytes are anything else
   */
  public static @Nullable Object decode(byte[] bytes) {
    return CborReader.read(bytes, CborReader::value);
  }
}
