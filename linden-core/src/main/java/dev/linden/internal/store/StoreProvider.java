package dev.linden.internal.store;

import java.util.Optional;

/** Opens one kind of store. Found through {@link java.util.ServiceLoader}. */
public interface StoreProvider {

  /** Opens the store, or returns nothing, having loaded little, if the place is of another kind. */
  Optional<Store> open(StoreSpec spec);
}
