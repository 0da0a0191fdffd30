package dev.linden.torture.history;

import dev.linden.Entry;

/**
 * A tuple that a read or take returned.
 *
 * @param attempt 0 where the API does not tell it
 */
public record Found(long name, int attempt) {

  public static Found of(Entry entry) {
    return new Found(Item.nameOf(entry), entry.attempt());
  }

  @Override
  public String toString() {
    return name + (attempt == 0 ? "" : " attempt " + attempt);
  }
}
