package dev.linden.internal.facts.stream;

import dev.linden.Bytes;
import dev.linden.facts.Hash;
import dev.linden.facts.IntegrityException;
import dev.linden.facts.IntegrityException.Kind;
import dev.linden.facts.SigningKey;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An entry as it is stored and sent. Each entry holds the hash of the one before it, so a signature
 * vouches for all the earlier entries too.
 *
 * @param body the entry's bytes, whose hash this is
 */
public record Sealed(Entry entry, Bytes body, Hash hash, @Nullable Bytes signature) {

  private static final String WHAT = "linden entry";

  static Sealed of(Entry entry) {
    byte[] body = entry.encode();
    return new Sealed(entry, Bytes.of(body), Hash.of(body), null);
  }

  Sealed signedBy(SigningKey key) {
    return new Sealed(entry, body, hash, key.sign(hash));
  }

  Bytes encode() {
    return Bytes.of(Format.write(WHAT, body, Format.bytes(hash), signature));
  }

  /** Refuses it unless it is whole, and has this number. */
  static Sealed decode(Bytes stored, String stream, long t) {
    String place = "transaction " + t;
    return Format.read(
        WHAT,
        stored.toArray(),
        stream,
        place,
        fields -> {
          Bytes body = (Bytes) fields.get(0);
          Hash hash = Format.hash(fields.get(1));
          if (!Hash.of(body.toArray()).equals(hash)) {
            throw new IntegrityException(Kind.TAMPERED, stream, place + " does not match its hash");
          }
          Entry entry = Entry.decode(body.toArray(), stream, place);
          if (entry.t() != t) {
            throw new IntegrityException(Kind.TAMPERED, stream, place + " is missing");
          }
          return new Sealed(entry, body, hash, (Bytes) fields.get(2));
        });
  }

  public static List<Sealed> decode(List<Bytes> page, String stream, long first) {
    List<Sealed> entries = new ArrayList<>();
    page.forEach(stored -> entries.add(decode(stored, stream, first + entries.size())));
    return entries;
  }

  /** Refuses it unless it continues the chain that ends in this hash. */
  void checkFollows(Hash previous, String stream, Kind otherwise) {
    if (!entry.previous().equals(previous)) {
      throw new IntegrityException(
          otherwise, stream, "transaction " + entry.t() + " does not follow the one before it");
    }
  }

  void checkSignature(String stream) {
    if (signature == null || !SigningKey.verifies(entry.author().key(), hash, signature)) {
      throw new IntegrityException(
          Kind.TAMPERED, stream, "transaction " + entry.t() + " lacks its writer's signature");
    }
  }
}
