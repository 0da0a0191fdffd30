package dev.linden.internal.facts.content;

import dev.linden.facts.ContentStore;
import dev.linden.facts.Hash;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Content on the heap. */
public final class MemoryContent implements ContentStore {

  private final Map<Hash, byte[]> kept = new ConcurrentHashMap<>();

  @Override
  public Optional<byte[]> read(Hash hash) {
    return Optional.ofNullable(kept.get(hash)).map(byte[]::clone);
  }

  @Override
  public void write(Map<Hash, byte[]> contents) {
    contents.forEach((hash, content) -> kept.put(hash, content.clone()));
  }

  @Override
  public String toString() {
    return "memory";
  }
}
