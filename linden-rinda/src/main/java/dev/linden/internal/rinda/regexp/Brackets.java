package dev.linden.internal.rinda.regexp;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Character classes: those in brackets, and {@code \d} and its like, which are ASCII in Ruby. */
final class Brackets {

  private static final Pattern SHORTHAND = Pattern.compile("\\\\[dDwWsShH]");

  /** Ruby takes such brackets for their letter, and finds ligatures after them but not before. */
  private static final Pattern LONE_LETTER = Pattern.compile("\\[((sSſ)+|(Ssſ)+|(fF)+|(Ff)+)");

  private static final Map<String, String> MEMBERS =
      Map.of(
          "\\s", "\\t-\\r ",
          "\\S", "\\x00-\\x08\\x0e-\\x1f!-\\x{10ffff}",
          "\\h", "0-9A-Fa-f",
          "\\H", "\\x00-/:-@G-`g-\\x{10ffff}");

  private Brackets() {}

  /** The members of the shorthand that comes next; null if none does. */
  static @Nullable String shorthand(Source source) {
    Matcher found = source.skip(SHORTHAND);
    return found == null ? null : MEMBERS.getOrDefault(found.group(), found.group());
  }

  /** Reads from after the opening bracket. */
  static Piece read(Source source, boolean ignoresCase) {
    StringBuilder members = new StringBuilder(source.skip("^") ? "[^" : "[");
    do {
      if (ignoresCase && Stream.of("\\D", "\\W", "\\S", "\\H").anyMatch(source::startsWith)) {
        throw source.refusal("it ignores case in brackets that hold letters beyond ASCII");
      }
      String shorthand = shorthand(source);
      members.append(shorthand == null ? range(source, ignoresCase) : shorthand);
      if (source.startsWith("-") && !source.startsWith("-]")) {
        throw source.refusal("a - in brackets follows a range or a class: escape it");
      }
    } while (!source.skip("]"));
    if (ignoresCase && LONE_LETTER.matcher(members).matches()) {
      throw source.refusal("it ignores case in brackets around one s or f: leave them out");
    }
    return Piece.solid(members + "]");
  }

  private static String range(Source source, boolean ignoresCase) {
    int first = member(source);
    int last = !source.startsWith("-]") && source.skip("-") ? member(source) : first;
    StringBuilder range = new StringBuilder(Letters.quoted(first));
    if (last != first) {
      range.append('-').append(Letters.quoted(last));
    }
    for (int character = first; ignoresCase && character <= last; character++) {
      Letters.requireFoldable(character, source);
      range.append(character < 128 ? Letters.otherCases(character) : "");
    }
    return range.toString();
  }

  private static int member(Source source) {
    if (source.startsWith("[") || source.startsWith("]") || source.startsWith("&&")) {
      throw source.refusal(
          "brackets cannot hold [:names:], other brackets or &&: list the characters");
    }
    return source.skip("\\") ? (source.skip("b") ? '\b' : source.escaped()) : source.next();
  }
}
