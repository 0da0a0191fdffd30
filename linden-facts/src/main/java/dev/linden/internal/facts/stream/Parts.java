package dev.linden.internal.facts.stream;

import dev.linden.Bytes;
import dev.linden.facts.ContentStore;
import dev.linden.facts.Hash;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Bytes that belong to an entry: in it if they are few, and else in the content store, so that a
 * page of entries is small whatever the transactions.
 */
public record Parts(@Nullable Bytes inline, List<Hash> kept) {

  private static final int MOST_INLINE = 16 << 10;

  /** Keeps in the store what does not go inline. */
  static Parts of(List<byte[]> parts, ContentStore content) {
    if (parts.size() == 1 && parts.get(0).length <= MOST_INLINE) {
      return new Parts(Bytes.of(parts.get(0)), List.of());
    }
    Map<Hash, byte[]> byHash = new LinkedHashMap<>();
    parts.forEach(part -> byHash.put(Hash.of(part), part));
    content.write(byHash);
    return new Parts(null, List.copyOf(byHash.keySet()));
  }

  void forEach(ContentStore content, Consumer<byte[]> reader) {
    if (inline != null) {
      reader.accept(inline.toArray());
    }
    kept.forEach(hash -> reader.accept(content.get(hash)));
  }

  Object toValue() {
    return inline == null ? kept.stream().map(Format::bytes).toList() : inline;
  }

  static Parts ofValue(Object value) {
    return value instanceof Bytes inline
        ? new Parts(inline, List.of())
        : new Parts(null, ((List<?>) value).stream().map(Format::hash).toList());
  }
}
