package dev.linden.internal.memory;

import dev.linden.internal.store.Page;
import dev.linden.internal.store.Stored;
import java.util.ArrayList;
import java.util.List;

/** Gathers tuples until they make a full {@link Page}. Not thread-safe. */
public final class PageBuilder {

  private final List<Stored> rows = new ArrayList<>();
  private final int limit;
  private long bytes;

  public PageBuilder(int limit) {
    this.limit = limit;
  }

  public void add(Stored row) {
    rows.add(row);
    bytes += row.tuple().size();
  }

  public boolean isFull() {
    return rows.size() >= limit || bytes > Page.MAX_BYTES;
  }

  public Page build() {
    return new Page(rows, isFull() && !rows.isEmpty());
  }
}
