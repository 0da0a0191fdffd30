package dev.linden.internal.programs.value;

import dev.linden.facts.Edn;
import dev.linden.internal.value.Text;
import java.util.Collection;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Any value as short text for a person, whatever its size or depth. */
public final class Display {

  private static final int MOST = 400;

  private final StringBuilder out = new StringBuilder();

  private Display() {}

  public static String of(@Nullable Object value) {
    Display display = new Display();
    display.add(value);
    return display.out.length() > MOST ? display.out.substring(0, MOST) + "…" : "" + display.out;
  }

  /** As a program spells it. */
  public static String name(Procedure function) {
    return function instanceof Enum ? function.toString() : function.name();
  }

  // Each level adds a character, so the limit on length bounds the recursion too.
  private void add(@Nullable Object value) {
    if (value instanceof Map<?, ?> map) {
      enclose("{", map.entrySet(), ", ", '}');
    } else if (value instanceof Map.Entry<?, ?> entry) {
      add(entry.getKey());
      out.append(' ');
      add(entry.getValue());
    } else if (value instanceof Collection<?> items) {
      enclose(value instanceof Set ? "#{" : "[", items, " ", value instanceof Set ? '}' : ']');
    } else if (value instanceof Procedure function) {
      out.append("#fn ").append(name(function));
    } else if (value instanceof String text) {
      out.append(Edn.print(Text.cut(text, MOST)));
    } else {
      out.append(Walk.length(value) > MOST ? Expect.brief(value) : Edn.print(value));
    }
  }

  private void enclose(String opener, Collection<?> items, String between, char closer) {
    out.append(opener);
    String before = "";
    for (Iterator<?> next = items.iterator(); next.hasNext() && out.length() <= MOST; ) {
      out.append(before);
      add(next.next());
      before = between;
    }
    out.append(closer);
  }
}
