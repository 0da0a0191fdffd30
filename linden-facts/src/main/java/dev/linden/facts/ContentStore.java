package dev.linden.facts;

import dev.linden.StoreException;
import dev.linden.internal.facts.content.FolderContent;
import dev.linden.internal.facts.content.MemoryContent;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/**
 * Keeps bytes under their hash, and knows nothing else. It need not be trusted: {@link #get} checks
 * all that it returns.
 *
 * <p>To add a kind of store, implement {@link #read} and {@link #write}, and let {@code toString}
 * say where it is. Both are thread-safe, and throw {@link StoreException} if they fail.
 */
public interface ContentStore {

  /** A store that lasts as long as the object. */
  static ContentStore inMemory() {
    return new MemoryContent();
  }

  /** A file for each piece of content. The folder is made at the first write. */
  static ContentStore inFolder(Path folder) {
    return new FolderContent(folder);
  }

  /** Keeps content durably. */
  default Hash put(byte[] content) {
    Hash hash = Hash.of(content);
    write(Map.of(hash, content));
    return hash;
  }

  /**
   * The content that has this hash.
   *
   * @throws ContentException if it is missing, or has been changed
   */
  default byte[] get(Hash hash) {
    byte[] content = read(hash).orElseThrow(() -> ContentException.missing(hash, this));
    Hash found = Hash.of(content);
    if (!found.equals(hash)) {
      throw ContentException.tampered(hash, found, this);
    }
    return content;
  }

  /** Whatever is kept under a hash, unchecked. */
  Optional<byte[]> read(Hash hash);

  /**
   * Keeps each piece under its hash, durably by the time it returns. After a failure some may be
   * kept, but none in part. Keeping a piece again does no harm.
   */
  void write(Map<Hash, byte[]> contents);
}
