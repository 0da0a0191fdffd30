package dev.linden.internal.programs.value;

import java.util.AbstractList;
import java.util.Objects;

/** Evenly spaced whole numbers, which take no room. */
public final class Range extends AbstractList<Long> {

  private final long first;
  private final long step;
  private final int size;

  public Range(long first, long step, int size) {
    this.first = first;
    this.step = step;
    this.size = size;
  }

  public long first() {
    return first;
  }

  public long step() {
    return step;
  }

  @Override
  public Long get(int index) {
    return first + step * Objects.checkIndex(index, size);
  }

  @Override
  public int size() {
    return size;
  }
}
