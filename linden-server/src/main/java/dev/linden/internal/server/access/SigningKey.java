package dev.linden.internal.server.access;

import dev.linden.Bytes;
import dev.linden.internal.store.Lane;
import dev.linden.internal.store.LogEntry;
import dev.linden.internal.store.Store;
import dev.linden.internal.store.Unit;
import java.security.SecureRandom;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The key of one space, which is the only entry of a log. Thread-safe. */
final class SigningKey {

  private static final String LOG = "access/key";
  private static final SecureRandom RANDOM = new SecureRandom();

  private final Store store;
  private volatile @Nullable Bytes key;

  SigningKey(Store store) {
    this.store = store;
  }

  static byte[] random(int length) {
    byte[] bytes = new byte[length];
    RANDOM.nextBytes(bytes);
    return bytes;
  }

  /** Empty if no token was ever issued. */
  Optional<byte[]> find() {
    if (key == null) {
      store.log(LOG, 0, 1).forEach(entry -> key = entry.body());
    }
    return Optional.ofNullable(key).map(Bytes::toArray);
  }

  /** Of several processes that make one at once, one wins, and all use that. */
  byte[] findOrMake() {
    Optional<byte[]> found = find();
    while (found.isEmpty()) {
      store.append(List.of(Unit.of(new LogEntry(LOG, 0, Bytes.of(random(32))))), Lane.MAIN);
      found = find();
    }
    return found.get();
  }
}
