package dev.linden.internal.programs.value;

import dev.linden.internal.value.Order;
import java.util.Comparator;
import java.util.Iterator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Lets nil be a key in collections that refuse null. */
final class Keys {

  private static final Object NIL = new Object();

  static final Comparator<Object> ORDER = (a, b) -> Order.compare(unmask(a), unmask(b));

  private Keys() {}

  static Object mask(@Nullable Object key) {
    return key == null ? NIL : key;
  }

  static @Nullable Object unmask(Object key) {
    return key == NIL ? null : key;
  }

  /** Pays for finding a key among so many. */
  static void search(@Nullable Object key, int among, Fuel fuel) {
    fuel.spend(Walk.over(key, fuel) * Vectors.height(among));
  }

  static <A, B extends @Nullable Object> Iterator<B> each(Iterator<A> from, Function<A, B> change) {
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return from.hasNext();
      }

      @Override
      public B next() {
        return change.apply(from.next());
      }
    };
  }
}
