package dev.linden.internal.facts.datalog.plan;

import dev.linden.Symbol;
import dev.linden.internal.facts.edn.EdnPrinter;
import dev.linden.internal.facts.source.Attribute;
import dev.linden.internal.facts.source.Source;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;

/**
 * Words for an attribute that a source lacks. Without a schema that is no error, but may be a slip.
 */
final class Notes {

  private static final double ALIKE = 0.5;
  private static final int MOST_COMPARED = 200;

  private Notes() {}

  static String inSpace(Symbol unknown) {
    return "the space has no attribute "
        + EdnPrinter.brief(unknown)
        + ": a tag is :tag/NAME, and other facts are in streams";
  }

  static String inStream(String name, Source source, Symbol unknown) {
    Set<String> sought = pairs(unknown);
    return source.attributes().stream()
        .map(Attribute::name)
        .max(Comparator.comparingDouble(known -> likeness(sought, known)))
        .filter(nearest -> likeness(sought, nearest) >= ALIKE)
        .map(nearest -> lack(name, unknown) + ". The nearest is " + EdnPrinter.brief(nearest))
        .orElseGet(() -> lack(name, unknown));
  }

  private static String lack(String name, Symbol unknown) {
    return (name.equals("$") ? "there is" : name + " has")
        + " no attribute "
        + EdnPrinter.brief(unknown);
  }

  /** The share of their pairs of letters that two names have in common. */
  private static double likeness(Set<String> sought, Symbol known) {
    Set<String> pairs = pairs(known);
    return 2.0 * pairs.stream().filter(sought::contains).count() / (sought.size() + pairs.size());
  }

  private static Set<String> pairs(Symbol name) {
    String text = "/" + name.name().toLowerCase(Locale.ROOT) + " ";
    Set<String> pairs = new HashSet<>();
    for (int i = 1; i < Math.min(text.length(), MOST_COMPARED); i++) {
      pairs.add(text.substring(i - 1, i + 1));
    }
    return pairs;
  }
}
