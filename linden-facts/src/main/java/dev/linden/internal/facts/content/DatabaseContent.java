package dev.linden.internal.facts.content;

import dev.linden.facts.ContentStore;
import dev.linden.facts.Hash;
import dev.linden.internal.store.Store;
import java.util.Map;
import java.util.Optional;

/** Content as the blobs of a space's store. */
public final class DatabaseContent implements ContentStore {

  private final Store store;

  public DatabaseContent(Store store) {
    this.store = store;
  }

  @Override
  public Optional<byte[]> read(Hash hash) {
    return store.blob(hash.toBytes());
  }

  @Override
  public void write(Map<Hash, byte[]> contents) {
    contents.forEach((hash, content) -> store.putBlob(hash.toBytes(), content));
  }

  @Override
  public String toString() {
    return "the space's database";
  }
}
