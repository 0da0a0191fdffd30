package dev.linden.internal.server.http;

import dev.linden.internal.server.access.Pass;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * A bound on what callers may hold of the server for as long as they like. No token gets more than
 * three quarters of what the others leave, so none can shut the others out. Thread-safe.
 */
public final class Room {

  static final long HEAP = Runtime.getRuntime().maxMemory();

  /** About how much of the heap a byte of JSON comes to, once it is parsed. */
  private static final int WEIGHT = 16;

  private final String occupants;
  private final long capacity;
  private final long least;
  private final Map<String, Long> held = new HashMap<>();
  private long used;

  /**
   * Both amounts are bytes, unless requests are not weighed.
   *
   * @param least what an occupant with a short request costs
   */
  Room(String occupants, long capacity, long least) {
    this.occupants = occupants;
    this.capacity = capacity;
    this.least = least;
  }

  /** Holds a place from before the work begins until it is complete. */
  public <T> CompletableFuture<T> during(
      Pass pass, long requestSize, Supplier<CompletableFuture<T>> work) {
    Runnable leave = enter(pass, requestSize);
    return CompletableFuture.completedFuture(work)
        .thenCompose(Supplier::get)
        .whenComplete((result, failure) -> leave.run());
  }

  /** Returns what gives the place up, to be run once. */
  synchronized Runnable enter(Pass pass, long requestSize) {
    String token = pass.chain().get(0).id(); // Or narrowing would make more shares.
    long amount = Math.min(capacity / 2, Math.max(least, WEIGHT * requestSize));
    if (held.getOrDefault(token, 0L) + amount > 3 * (capacity - used - amount)) {
      throw Refusal.busy(occupants);
    }
    add(token, amount);
    return () -> add(token, -amount);
  }

  private synchronized void add(String token, long amount) {
    used += amount;
    held.merge(token, amount, (before, more) -> before + more == 0 ? null : before + more);
  }
}
