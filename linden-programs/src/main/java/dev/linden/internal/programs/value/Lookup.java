package dev.linden.internal.programs.value;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds a key in any collection, as {@code get} does. */
public final class Lookup {

  private Lookup() {}

  public static @Nullable Object get(
      @Nullable Object collection, @Nullable Object key, @Nullable Object otherwise, Fuel fuel) {
    if (collection instanceof Table table) {
      return table.find(key, otherwise, fuel);
    } else if (collection instanceof List<?> items) {
      return key instanceof Long index && index >= 0 && index < items.size()
          ? items.get(index.intValue())
          : otherwise;
    } else if (collection instanceof String) {
      return get(Vectors.of(collection, fuel), key, otherwise, fuel);
    }
    return collection instanceof Members members && members.has(key, fuel) ? key : otherwise;
  }
}
