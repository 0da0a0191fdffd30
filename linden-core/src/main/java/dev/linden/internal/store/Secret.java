package dev.linden.internal.store;

import dev.linden.Bytes;
import java.security.SecureRandom;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A random key of one space, which is the only entry of a log. Thread-safe. */
public final class Secret {

  private static final SecureRandom RANDOM = new SecureRandom();

  private final Store store;
  private final String log;
  private volatile @Nullable Bytes key;

  public Secret(Store store, String log) {
    this.store = store;
    this.log = log;
  }

  public static byte[] random(int length) {
    byte[] bytes = new byte[length];
    RANDOM.nextBytes(bytes);
    return bytes;
  }

  /** Empty if it was never made. */
  public Optional<byte[]> find() {
    if (key == null) {
      store.log(log, 0, 1).forEach(entry -> key = entry.body());
    }
    return Optional.ofNullable(key).map(Bytes::toArray);
  }

  /** Of several processes that make one at once, one wins, and all use that. */
  public byte[] findOrMake() {
    Optional<byte[]> found = find();
    while (found.isEmpty()) {
      store.append(List.of(Unit.of(new LogEntry(log, 0, Bytes.of(random(32))))), Lane.MAIN);
      found = find();
    }
    return found.get();
  }
}
