package dev.linden.internal.store;

import org.jspecify.annotations.Nullable;

/** Names an entry of a log. */
public record LogKey(String name, long number) {
  // Spelled out, since a record's own is slow until it has been compiled.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof LogKey that && number == that.number && name.equals(that.name);
  }

  @Override
  public int hashCode() {
    return 31 * name.hashCode() + Long.hashCode(number);
  }
}
