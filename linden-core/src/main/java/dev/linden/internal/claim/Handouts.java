package dev.linden.internal.claim;

import dev.linden.Receipt;
import dev.linden.internal.life.Item;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The latest claims that left this node with nobody here to renew them, as a server's do. To settle
 * one then takes no read. What is stale loses its race, and is read after all. Thread-safe.
 */
final class Handouts {
  private static final long MOST_BYTES = 8 << 20;
  private static final int BYTES_BESIDE_THE_TEXT = 1_000;

  private final Map<Receipt, Item> items = new LinkedHashMap<>();
  private long bytes;

  synchronized void add(Receipt receipt, Item item) {
    if (items.putIfAbsent(receipt, item) == null) {
      bytes += weight(item);
    }
    for (Iterator<Item> oldest = items.values().iterator(); bytes > MOST_BYTES; oldest.remove()) {
      bytes -= weight(oldest.next());
    }
  }

  /** Null also once its lease seems over, since it may have been extended elsewhere. */
  synchronized @Nullable Item remove(Receipt receipt, long now) {
    Item item = items.remove(receipt);
    if (item == null) {
      return null;
    }
    bytes -= weight(item);
    return now < item.last().due() ? item : null;
  }

  private static long weight(Item item) {
    return (long) BYTES_BESIDE_THE_TEXT + item.row().size();
  }
}
