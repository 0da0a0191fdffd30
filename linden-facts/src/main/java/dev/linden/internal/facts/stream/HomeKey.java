package dev.linden.internal.facts.stream;

import dev.linden.Bytes;
import dev.linden.facts.SigningKey;
import dev.linden.internal.facts.journal.Journal;
import dev.linden.internal.facts.journal.Log;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The key that is kept with the streams, so that every process that can write them has it. */
final class HomeKey {

  private final Journal journal;
  private volatile @Nullable SigningKey key;

  HomeKey(Journal journal) {
    this.journal = journal;
  }

  Optional<SigningKey> find() {
    if (key == null) {
      for (Bytes pem : journal.read(Log.KEY, 0, 1)) {
        key = SigningKey.fromPem(new String(pem.toArray(), StandardCharsets.US_ASCII));
      }
    }
    return Optional.ofNullable(key);
  }

  /** Of several processes that make one at once, one wins, and all use that. */
  SigningKey findOrMake() {
    if (find().isEmpty()) {
      byte[] pem = SigningKey.generate().toPem().getBytes(StandardCharsets.US_ASCII);
      journal.append(Log.KEY, 0, List.of(Bytes.of(pem)));
    }
    return find().orElseThrow();
  }
}
