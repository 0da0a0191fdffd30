package dev.linden.internal.facts.index;

import dev.linden.facts.ContentStore;
import dev.linden.facts.Hash;
import java.util.Map;
import java.util.Optional;

/** Counts what passes. Being a new object, it also starts with nothing in the cache. */
final class CountingStore implements ContentStore {

  private final ContentStore store;
  int reads;
  int writes;
  long bytesRead;
  long bytesWritten;

  CountingStore(ContentStore store) {
    this.store = store;
  }

  @Override
  public Optional<byte[]> read(Hash hash) {
    Optional<byte[]> content = store.read(hash);
    reads++;
    bytesRead += content.map(bytes -> bytes.length).orElse(0);
    return content;
  }

  @Override
  public void write(Map<Hash, byte[]> contents) {
    writes += contents.size();
    contents.values().forEach(bytes -> bytesWritten += bytes.length);
    store.write(contents);
  }
}
