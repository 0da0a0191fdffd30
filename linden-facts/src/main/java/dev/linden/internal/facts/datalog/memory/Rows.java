package dev.linden.internal.facts.datalog.memory;

import dev.linden.internal.facts.source.Size;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows of one width, in the order that they came. They lie in pages, with no object for each. */
public class Rows {

  private static final int PAGE_BITS = 10;
  private static final int PAGE = 1 << PAGE_BITS;
  private static final int EMPTY_BYTES = 128;

  final Meter meter;
  final int width;
  private @Nullable Object[][] pages = new Object[1][];
  private @Nullable Object[] page = {};
  private int filled;
  private int size;
  private long bytes;

  public Rows(int width, Meter meter) {
    this.width = width;
    this.meter = meter;
    pages[0] = page;
    meter.hold(EMPTY_BYTES);
  }

  /**
   * Adds the row that lies in these slots of the registers.
   *
   * @return its index
   */
  public int add(@Nullable Object[] registers, int[] slots) {
    if (filled + width > page.length) {
      grow();
    }
    long added = 0;
    for (int slot : slots) {
      Object value = registers[slot];
      page[filled++] = value;
      added += Size.of(value);
    }
    hold(added);
    return size++;
  }

  private void grow() {
    int index = size >> PAGE_BITS;
    if (index == 0) {
      page = Arrays.copyOf(page, Math.min(PAGE, Math.max(1, size * 4)) * width);
    } else {
      page = new Object[PAGE * width];
      filled = 0;
    }
    if (index == pages.length) {
      pages = Arrays.copyOf(pages, index * 2);
    }
    pages[index] = page;
  }

  final void hold(long more) {
    bytes += more;
    meter.hold(more);
  }

  public final int size() {
    return size;
  }

  public final long bytes() {
    return bytes;
  }

  public final int width() {
    return width;
  }

  public final @Nullable Object get(int row, int column) {
    return pages[row >> PAGE_BITS][(row & (PAGE - 1)) * width + column];
  }

  /** Copies a row into these slots of the registers. */
  public final void load(int row, @Nullable Object[] registers, int[] slots) {
    for (int column = 0; column < slots.length; column++) {
      registers[slots[column]] = get(row, column);
    }
  }

  /** The first column, in a list of its own. */
  public final List<@Nullable Object> column() {
    List<@Nullable Object> column = new ArrayList<>(size);
    for (int row = 0; row < size; row++) {
      column.add(get(row, 0));
    }
    return column;
  }

  public void clear() {
    if (pages.length > 1) {
      page = new Object[0];
      pages = new Object[][] {page};
    }
    filled = 0;
    size = 0;
    meter.release(bytes);
    bytes = 0;
  }

  /** The slots from 0, for a row that has an array to itself. */
  public static int[] slots(int width) {
    int[] slots = new int[width];
    Arrays.setAll(slots, i -> i);
    return slots;
  }
}
