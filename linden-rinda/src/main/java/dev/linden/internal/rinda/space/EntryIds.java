package dev.linden.internal.rinda.space;

import dev.linden.internal.rinda.marshal.RubyObject;
import dev.linden.internal.rinda.value.Seal;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The id of an entry is its tuple's id with a seal. So it needs no table, and cannot be guessed.
 */
final class EntryIds {

  private final Seal seal;

  EntryIds(byte[] secret) {
    this.seal = new Seal(secret, "entries");
  }

  RubyObject of(UUID tuple) {
    byte[] id =
        ByteBuffer.allocate(2 * Long.BYTES)
            .putLong(tuple.getMostSignificantBits())
            .putLong(tuple.getLeastSignificantBits())
            .array();
    return RubyObject.binary(Base64.getUrlEncoder().withoutPadding().encode(seal.close(id, "")));
  }

  /** Null unless the id is one that this space gave out. */
  @Nullable UUID tuple(String id) {
    if (!id.matches("[\\w-]{43}")) {
      return null;
    }
    byte[] content = seal.open(Base64.getUrlDecoder().decode(id), "");
    ByteBuffer bits = content == null ? null : ByteBuffer.wrap(content);
    return bits == null ? null : new UUID(bits.getLong(), bits.getLong());
  }
}
