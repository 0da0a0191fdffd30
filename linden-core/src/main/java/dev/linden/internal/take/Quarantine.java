package dev.linden.internal.take;

import dev.linden.internal.life.Item;
import dev.linden.internal.store.Change;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;

/**
 * Keeps a tuple that kills its process from taking others with it. Any tuple whose claim lapsed is
 * a suspect, and among a node's workers a suspect on its last attempt does not start beside
 * another. One that has run for a while is cleared, so that nothing waits long.
 */
final class Quarantine {

  private static final long CLEARED_AFTER = TimeUnit.SECONDS.toMicros(30);

  /** A running suspect, as it stood before its claim. */
  private record Suspect(Item item, long since) {}

  private final Map<UUID, Suspect> running = new HashMap<>();

  boolean admits(Item item, Waiter waiter) {
    return !concerns(item, waiter)
        || running.isEmpty()
        || !(item.hasOneAttemptLeft()
            || running.values().iterator().next().item.hasOneAttemptLeft());
  }

  void enter(Item item, Waiter waiter, long now) {
    if (concerns(item, waiter)) {
      running.put(item.id(), new Suspect(item, now));
    }
  }

  /** A tuple has taken a step. Returns whether that lets other suspects in. */
  boolean stepped(Change change) {
    Suspect suspect = running.get(change.tuple());
    return suspect != null
        && change.number() > suspect.item.last().number()
        && !change.event().isClaim()
        && leave(change.tuple());
  }

  /** Returns whether that lets other suspects in. */
  boolean leave(UUID id) {
    return running.remove(id) != null && running.isEmpty();
  }

  /** Clears those that have run long enough. Returns whether that lets other suspects in. */
  boolean age(long now) {
    return running.values().removeIf(suspect -> now - suspect.since >= CLEARED_AFTER)
        && running.isEmpty();
  }

  boolean isEmpty() {
    return running.isEmpty();
  }

  private static boolean concerns(Item item, Waiter waiter) {
    return item.isSuspect()
        && waiter.verb == Waiter.Verb.TAKE
        && waiter.take.renewing()
        && waiter.take.rank() != null;
  }
}
