package dev.linden.internal.store;

import dev.linden.Bytes;

/**
 * An entry in a named log, keyed by {@code (name, number)}. Logs are outside the ring of slots.
 *
 * @param number 0 or more
 * @param expires from when {@link Store#prune} deletes the entries before this one; 0 for never
 * @param closes whether this one is deleted with them
 */
public record LogEntry(String name, long number, Bytes body, long expires, boolean closes) {

  private static final Bytes BLANK = Bytes.of(new byte[0]);

  public LogEntry(String name, long number, Bytes body) {
    this(name, number, body, 0, false);
  }

  /** See {@link Store#blank}. */
  public boolean isBlank() {
    return body.equals(BLANK);
  }

  public LogEntry blanked() {
    return new LogEntry(name, number, BLANK, expires, closes);
  }

  public LogKey key() {
    return new LogKey(name, number);
  }
}
