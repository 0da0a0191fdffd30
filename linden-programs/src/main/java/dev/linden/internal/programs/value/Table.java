package dev.linden.internal.programs.value;

import dev.linden.Symbol;
import dev.linden.internal.value.Order;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.pcollections.TreePMap;

/** A program's map: persistent, and in the order of its keys. */
public final class Table extends AbstractMap<@Nullable Object, @Nullable Object>
    implements Order.Sorted {

  public static final Table EMPTY = new Table(TreePMap.empty(Keys.ORDER));

  /** In a box, since the tree would otherwise compare an old value with the new one, in depth. */
  private final TreePMap<Object, @Nullable Object[]> tree;

  private Table(TreePMap<Object, @Nullable Object[]> tree) {
    this.tree = tree;
  }

  /** From the names of keywords and their values, alternating. */
  public static Table of(@Nullable Object... pairs) {
    TreePMap<Object, @Nullable Object[]> tree = EMPTY.tree;
    for (int i = 0; i < pairs.length; i += 2) {
      tree = tree.plus(new Symbol(String.valueOf(pairs[i])), new Object[] {pairs[i + 1]});
    }
    return new Table(tree);
  }

  public Table with(@Nullable Object key, @Nullable Object value, Fuel fuel) {
    Keys.search(key, size(), fuel);
    fuel.make(Vectors.NODE + 2 * Fuel.ITEM);
    fuel.spend(Vectors.height(size()));
    return new Table(tree.plus(Keys.mask(key), new Object[] {value}));
  }

  public Table without(@Nullable Object key, Fuel fuel) {
    Keys.search(key, size(), fuel);
    return new Table(tree.minus(Keys.mask(key)));
  }

  public @Nullable Object find(@Nullable Object key, @Nullable Object otherwise, Fuel fuel) {
    Keys.search(key, size(), fuel);
    @Nullable Object[] box = tree.get(Keys.mask(key));
    return box == null ? otherwise : box[0];
  }

  /** The value under the keyword with this name. */
  public @Nullable Object field(String name) {
    return get(new Symbol(name));
  }

  @Override
  public @Nullable Object get(@Nullable Object key) {
    @Nullable Object[] box = tree.get(Keys.mask(key));
    return box == null ? null : box[0];
  }

  @Override
  public boolean containsKey(@Nullable Object key) {
    return tree.containsKey(Keys.mask(key));
  }

  @Override
  public int size() {
    return tree.size();
  }

  @Override
  public Set<Map.Entry<@Nullable Object, @Nullable Object>> entrySet() {
    return new AbstractSet<>() {
      @Override
      public Iterator<Map.Entry<@Nullable Object, @Nullable Object>> iterator() {
        return Keys.each(
            tree.entrySet().iterator(),
            entry -> new SimpleImmutableEntry<>(Keys.unmask(entry.getKey()), entry.getValue()[0]));
      }

      @Override
      public int size() {
        return tree.size();
      }
    };
  }
}
