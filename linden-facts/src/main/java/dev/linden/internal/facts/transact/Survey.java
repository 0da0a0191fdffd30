package dev.linden.internal.facts.transact;

import dev.linden.internal.value.Limits;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which strings a transaction uses as temporary ids. It looks only if it is asked. */
final class Survey {

  private final List<?> forms;
  private @Nullable Set<Object> ids;

  Survey(List<?> forms) {
    this.forms = forms;
  }

  boolean isTemporaryId(String text) {
    if (ids == null) {
      ids = new HashSet<>();
      collect(forms, ids, 0);
    }
    return ids.contains(text);
  }

  private static void collect(@Nullable Object form, Set<Object> ids, int depth) {
    if (depth > 2 * Limits.MAX_DEPTH) {
      return; // The expansion will refuse it.
    }
    if (form instanceof Map<?, ?> map) {
      if (map.get(Db.ID) instanceof String id) {
        ids.add(id);
      }
      map.values().forEach(value -> collect(value, ids, depth + 1));
    } else if (form instanceof Collection<?> items) {
      if (depth == 1 && items instanceof List<?> list && list.size() > 1) {
        ids.add(list.get(1));
      }
      items.forEach(item -> collect(item, ids, depth + 1));
    }
  }
}
