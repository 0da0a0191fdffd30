package dev.linden.internal.memory;

import dev.linden.internal.store.Store;
import dev.linden.internal.store.StoreProvider;
import dev.linden.internal.store.StoreSpec;
import java.time.InstantSource;
import java.util.Objects;
import java.util.Optional;

/** Opens {@code mem:}, as a fresh database each time. */
public final class MemoryProvider implements StoreProvider {

  @Override
  public Optional<Store> open(StoreSpec spec) {
    if (!spec.where().equals("mem:")) {
      return Optional.empty();
    }
    InstantSource clock = Objects.requireNonNullElse(spec.clock(), InstantSource.system());
    return Optional.of(new MemoryDatabase(clock).connect());
  }
}
