package dev.linden.internal.memory;

import dev.linden.internal.store.Change;
import dev.linden.internal.store.Cursor;
import dev.linden.internal.store.FeedPage;
import dev.linden.internal.store.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** The changes made since the oldest slot became current. Not thread-safe. */
final class Feed {

  private static final int ROW_CHANGES = 4096;
  private static final int PAGE_CHANGES = 32_768;

  private record Row(List<Change> changes, int slot, @Nullable Store writer) {}

  /** Starts every cursor, which tells one of another database. The number of a row follows. */
  private final String history = Long.toHexString(ThreadLocalRandom.current().nextLong()) + ":";

  private final List<Row> rows = new ArrayList<>();
  private long forgotten;

  void add(List<Change> changes, int slot, @Nullable Store writer) {
    for (int from = 0; from < changes.size(); from += ROW_CHANGES) {
      int to = Math.min(from + ROW_CHANGES, changes.size());
      rows.add(new Row(List.copyOf(changes.subList(from, to)), slot, writer));
    }
  }

  void forget(int slot) {
    int before = rows.size();
    rows.removeIf(row -> row.slot() == slot);
    forgotten += before - rows.size();
  }

  Cursor origin() {
    return before(0);
  }

  Cursor end() {
    return before(rows.size());
  }

  /** The next page, less what {@code skipped} wrote. */
  FeedPage follow(Cursor cursor, @Nullable Store skipped) {
    long start = indexOf(cursor);
    if (start < 0 || start > rows.size()) {
      return new FeedPage(List.of(), end(), false, true);
    }
    List<Change> changes = new ArrayList<>();
    int index = (int) start;
    while (index < rows.size() && changes.size() < PAGE_CHANGES) {
      Row row = rows.get(index++);
      if (skipped == null || !skipped.equals(row.writer())) {
        changes.addAll(row.changes());
      }
    }
    return new FeedPage(changes, before(index), index < rows.size(), false);
  }

  private Cursor before(int index) {
    return new Cursor(history + (forgotten + index));
  }

  private long indexOf(Cursor cursor) {
    String text = cursor.text();
    try {
      return text.startsWith(history)
          ? Long.parseLong(text, history.length(), text.length(), 10) - forgotten
          : -1;
    } catch (NumberFormatException notOurs) {
      return -1;
    }
  }
}
