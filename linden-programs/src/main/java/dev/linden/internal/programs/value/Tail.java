package dev.linden.internal.programs.value;

import java.util.AbstractList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A vector without its first items. It shares the vector, in memory and when it is stored. */
public final class Tail extends AbstractList<@Nullable Object> {

  private final List<?> whole;
  private final int dropped;

  public Tail(List<?> whole, int dropped) {
    this.whole = whole;
    this.dropped = dropped;
  }

  public List<?> whole() {
    return whole;
  }

  public int dropped() {
    return dropped;
  }

  @Override
  public @Nullable Object get(int index) {
    return whole.get(dropped + index);
  }

  @Override
  public int size() {
    return whole.size() - dropped;
  }
}
