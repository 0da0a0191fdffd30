package dev.linden.internal.take;

import dev.linden.Event;
import dev.linden.internal.life.Item;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;

/**
 * Keeps a tuple that kills its process from taking others with it. Any tuple whose claim lapsed is
 * a suspect, and within a node a suspect on its last attempt never runs beside another.
 */
final class Quarantine {

  /** The running suspects, as they stood before their claims. */
  private final Map<UUID, Item> running = new HashMap<>();

  boolean admits(Item item, Waiter waiter) {
    return !concerns(item, waiter)
        || running.isEmpty()
        || !(item.hasOneAttemptLeft() || running.values().iterator().next().hasOneAttemptLeft());
  }

  void enter(Item item, Waiter waiter) {
    if (concerns(item, waiter)) {
      running.put(item.id(), item);
    }
  }

  /** A tuple has taken a step. Returns whether that lets other suspects in. */
  boolean stepped(UUID id, int number, Event event) {
    Item suspect = running.isEmpty() ? null : running.get(id);
    return suspect != null && number > suspect.last().number() && !event.isClaim() && leave(id);
  }

  /** Returns whether that lets other suspects in. */
  boolean leave(UUID id) {
    return running.remove(id) != null && running.isEmpty();
  }

  private static boolean concerns(Item item, Waiter waiter) {
    return item.isSuspect() && waiter.verb == Waiter.Verb.TAKE && waiter.take.renewing();
  }
}
