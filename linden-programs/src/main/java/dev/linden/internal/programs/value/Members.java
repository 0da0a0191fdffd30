package dev.linden.internal.programs.value;

import dev.linden.internal.value.Order;
import java.util.AbstractSet;
import java.util.Collection;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;
import org.pcollections.TreePSet;

/** A program's set: persistent, and in order. */
public final class Members extends AbstractSet<@Nullable Object> implements Order.Sorted {

  public static final Members EMPTY = new Members(TreePSet.empty(Keys.ORDER));

  private final TreePSet<Object> tree;

  private Members(TreePSet<Object> tree) {
    this.tree = tree;
  }

  public Members with(@Nullable Object member, Fuel fuel) {
    Keys.search(member, size(), fuel);
    fuel.make(Vectors.NODE + Fuel.ITEM);
    fuel.spend(Vectors.height(size()));
    return new Members(tree.plus(Keys.mask(member)));
  }

  public Members withAll(Collection<?> members, Fuel fuel) {
    Members all = this;
    for (Object member : members) {
      all = all.with(member, fuel);
    }
    return all;
  }

  public Members without(@Nullable Object member, Fuel fuel) {
    Keys.search(member, size(), fuel);
    return new Members(tree.minus(Keys.mask(member)));
  }

  public boolean has(@Nullable Object member, Fuel fuel) {
    Keys.search(member, size(), fuel);
    return contains(member);
  }

  @Override
  public boolean contains(@Nullable Object member) {
    return tree.contains(Keys.mask(member));
  }

  @Override
  public Iterator<@Nullable Object> iterator() {
    return Keys.each(tree.iterator(), Keys::unmask);
  }

  @Override
  public int size() {
    return tree.size();
  }
}
