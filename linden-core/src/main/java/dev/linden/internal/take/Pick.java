package dev.linden.internal.take;

import dev.linden.internal.life.Item;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/**
 * The tuples chosen for a waiter.
 *
 * @param enough whether looking further would not change the answer
 */
record Pick(List<Item> items, boolean enough) {

  static Pick from(Collection<Item> candidates, Waiter waiter, Quarantine quarantine, long now) {
    int max = waiter.take.max();
    List<Item> items = new ArrayList<>();
    for (Item item : candidates) {
      if (!item.isReady(now) || !quarantine.admits(item, waiter)) {
        continue;
      }
      boolean claims = waiter.verb == Waiter.Verb.TAKE;
      boolean alone = claims && item.isSuspect();
      // A crash spends an attempt of all that is claimed, started or not.
      boolean mustStart = alone || !claims || item.hasOneAttemptLeft();
      if ((alone && !items.isEmpty()) || (mustStart && items.size() >= max)) {
        return new Pick(items, true);
      }
      items.add(item);
      if (alone || items.size() - max == waiter.take.ahead()) {
        return new Pick(items, true);
      }
    }
    return new Pick(items, items.size() >= Math.max(1, max));
  }
}
