package dev.linden.internal.rinda.value;

import dev.linden.Bytes;
import dev.linden.Match;
import dev.linden.internal.rinda.marshal.RubyObject;
import dev.linden.internal.value.Type;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The values that a Ruby range covers. */
final class Ranges {

  private static final Set<Type> ORDERED =
      Set.of(Type.NULL, Type.NUMBER, Type.STRING, Type.SYMBOL, Type.INSTANT);

  private Ranges() {}

  /** A value that it covers meets one of these. */
  static List<Match> covered(RubyObject range, Inbound inbound) {
    Object first = inbound.value(range.get("begin"));
    Object last = inbound.value(range.get("end"));
    boolean excludesLast = Boolean.TRUE.equals(range.get("excl"));
    if (!ORDERED.contains(Type.of(first)) || !ORDERED.contains(Type.of(last))) {
      throw new IllegalArgumentException(
          "a range in a template must run between integers, floats, UTF-8 strings, symbols or times");
    }
    Match usual = between(first, false, last, excludesLast);
    if (!(first instanceof String) && !(last instanceof String)) {
      return List.of(usual);
    }
    // Strings go by their bytes, and a binary one comes just before the same bytes in UTF-8.
    return List.of(usual, between(bytes(first), true, bytes(last), false).and(Match.type("bytes")));
  }

  private static Match between(
      @Nullable Object first, boolean excludesFirst, @Nullable Object last, boolean excludesLast) {
    Match lower = first == null ? Match.any() : Match.of(excludesFirst ? "$gt" : "$gte", first);
    return last == null ? lower : lower.and(Match.of(excludesLast ? "$lt" : "$lte", last));
  }

  private static @Nullable Object bytes(@Nullable Object end) {
    return end instanceof String text ? Bytes.of(text.getBytes(StandardCharsets.UTF_8)) : end;
  }
}
