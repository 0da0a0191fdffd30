package dev.linden.internal.programs.value;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The results that a library function has gathered so far, last first. No program sees one. */
public final class Pile {

  private final @Nullable Pile below;
  private final @Nullable Object top;
  private final int size;

  public Pile(@Nullable Pile below, @Nullable Object top) {
    this.below = below;
    this.top = top;
    this.size = below == null ? 1 : below.size + 1;
  }

  public int size() {
    return size;
  }

  /** From the bottom up. */
  public List<@Nullable Object> items() {
    @Nullable Object[] items = new Object[size];
    for (Pile pile = this; pile != null; pile = pile.below) {
      items[pile.size - 1] = pile.top;
    }
    return Arrays.asList(items);
  }
}
