package dev.linden.observe;

import dev.linden.Tuple;
import dev.linden.internal.json.RecordShape;
import dev.linden.internal.value.Text;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The values of one tag of the meters, of which there can be only so many. Thread-safe. */
final class Labels {

  private static final int MOST = 100;
  private static final String OTHER = "(other)";

  private final Set<String> admitted = ConcurrentHashMap.newKeySet();

  /** The name under which {@link dev.linden.Stats} counts a tuple; empty if it has no kind. */
  static String kind(Tuple tuple) {
    Object kind = tuple.fields().isEmpty() ? tuple.tag(RecordShape.KIND) : tuple.fields().get(0);
    return kind == null ? "" : Text.brief(kind.toString());
  }

  /** The name itself if it is among the first that were seen, and else one label for the rest. */
  String of(String name) {
    return admitted.contains(name) || admit(name) ? name : OTHER;
  }

  private synchronized boolean admit(String name) {
    if (!name.isEmpty() && admitted.size() < MOST) {
      admitted.add(name);
    }
    return admitted.contains(name);
  }
}
