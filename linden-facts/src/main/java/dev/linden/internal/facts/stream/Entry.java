package dev.linden.internal.facts.stream;

import dev.linden.Bytes;
import dev.linden.facts.Hash;
import dev.linden.internal.facts.transact.Definition;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One transaction, as its hash covers it.
 *
 * @param previous the hash of the entry before it
 * @param nonce tells it from a rival's that is otherwise the same
 * @param parts its datoms: one part that is here, or the hashes of parts in the content store
 * @param request the hash of its forms, if it may be sent again
 * @param temporaryIds kept only then, for the answer to the repeat
 */
public record Entry(
    Author author,
    long t,
    Hash previous,
    long nonce,
    Instant instant,
    long nextEntity,
    List<Definition> definitions,
    Parts parts,
    @Nullable Hash request,
    @Nullable Parts temporaryIds) {

  private static final String WHAT = "linden transaction";

  byte[] encode() {
    return Format.write(
        WHAT,
        author.stream(),
        author.key(),
        t,
        Format.bytes(previous),
        nonce,
        instant,
        nextEntity,
        Format.definitions(definitions),
        parts.toValue(),
        request == null ? null : Format.bytes(request),
        temporaryIds == null ? null : temporaryIds.toValue());
  }

  static Entry decode(byte[] bytes, String stream, String place) {
    return Format.read(
        WHAT,
        bytes,
        stream,
        place,
        fields ->
            new Entry(
                new Author(
                    (String) Objects.requireNonNull(fields.get(0)),
                    (Bytes) Objects.requireNonNull(fields.get(1))),
                (Long) fields.get(2),
                Format.hash(fields.get(3)),
                (Long) fields.get(4),
                (Instant) Objects.requireNonNull(fields.get(5)),
                (Long) fields.get(6),
                Format.toDefinitions(fields.get(7)),
                Parts.ofValue(fields.get(8)),
                fields.get(9) == null ? null : Format.hash(fields.get(9)),
                fields.get(10) == null ? null : Parts.ofValue(fields.get(10))));
  }

  /** The hashes of all that it keeps in the content store. */
  List<Hash> content() {
    List<Hash> hashes = new ArrayList<>(parts.kept());
    if (temporaryIds != null) {
      hashes.addAll(temporaryIds.kept());
    }
    return hashes;
  }
}
