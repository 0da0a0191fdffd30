package dev.linden.internal.facts.edn;

import java.util.AbstractList;
import java.util.List;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** A list that was written in parentheses. It equals the vector with the same items. */
public final class Parens extends AbstractList<@Nullable Object> implements RandomAccess {

  private final List<@Nullable Object> items;

  public Parens(List<@Nullable Object> items) {
    this.items = items;
  }

  @Override
  public @Nullable Object get(int index) {
    return items.get(index);
  }

  @Override
  public int size() {
    return items.size();
  }
}
