package dev.linden.internal.rinda.value;

import dev.linden.Bytes;
import dev.linden.Tuple;
import dev.linden.internal.rinda.marshal.MarshalReader;
import dev.linden.internal.rinda.marshal.MarshalWriter;
import dev.linden.internal.rinda.marshal.RubyObject;
import dev.linden.internal.value.Limits;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a tuple's tags leave out of its Ruby values: encodings, time zones and opaque objects. They
 * are its data, as Marshal.
 *
 * <p>A client that loads an object may run code of its class. So notes are sealed, together with
 * the tags, and those that anyone else has written or moved are ignored. Thread-safe.
 */
final class Notes {

  /** Leaves room for the tags that a reply has around an object. */
  private static final int MAX_DEPTH = MarshalReader.MAX_DEPTH - Limits.MAX_DEPTH - 32;

  private static final String START = "{\"$ruby\":\"";
  private static final String END = "\"}";

  private final Seal seal;

  Notes(byte[] secret) {
    this.seal = new Seal(secret, "notes");
  }

  static byte[] marshal(Object value) {
    try {
      return MarshalWriter.write(value, Limits.MAX_BYTES, MAX_DEPTH);
    } catch (IndexOutOfBoundsException e) {
      throw Limits.tooLarge();
    }
  }

  static boolean mayBeIn(Tuple tuple) {
    String data = tuple.dataJson();
    return data != null && data.startsWith(START);
  }

  Tuple addTo(Tuple tuple, List<@Nullable Object> notes) {
    return notes.isEmpty()
        ? tuple
        : tuple.dataJson(START + Bytes.of(seal.close(marshal(notes), tuple.tagsJson())) + END);
  }

  /** By place. */
  Map<Long, @Nullable Object> in(Tuple tuple) {
    byte[] content = mayBeIn(tuple) ? open(tuple) : null;
    if (content == null || !(MarshalReader.read(content) instanceof RubyObject list)) {
      return Map.of();
    }
    Map<Long, @Nullable Object> notes = new HashMap<>();
    for (int i = 0; i < list.items().size(); i += 2) {
      notes.put((Long) list.items().get(i), list.items().get(i + 1));
    }
    return notes;
  }

  private byte @Nullable [] open(Tuple tuple) {
    String data = Objects.requireNonNull(tuple.dataJson());
    try {
      String base64 = data.substring(START.length(), data.length() - END.length());
      return seal.open(Base64.getDecoder().decode(base64), tuple.tagsJson());
    } catch (IllegalArgumentException e) {
      return null;
    }
  }
}
