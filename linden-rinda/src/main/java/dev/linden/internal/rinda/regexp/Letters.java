package dev.linden.internal.rinda.regexp;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Literal characters, and what they match when case is ignored. */
final class Letters {

  private static final int MAX_RUN = 4;

  /** The ASCII letters that a single character folds to. */
  private static final Map<String, String> LIGATURES =
      new TreeMap<>(
          Map.of(
              "ss", "[ßẞ]", "st", "[ﬅﬆ]", "ff", "ﬀ", "fi", "ﬁ", "fl", "ﬂ", "ffi", "ﬃ", "ffl", "ﬄ"));

  private Letters() {}

  static Piece literal(int character, boolean ignoresCase, Source source) {
    if (ignoresCase && character < 128 && Character.isLetter(character)) {
      String either = "[" + quoted(character) + otherCases(character) + "]";
      return new Piece(either, false, false, either, (char) Character.toLowerCase(character));
    } else if (ignoresCase) {
      requireFoldable(character, source);
    }
    return Piece.solid(quoted(character));
  }

  /** Whether Ruby finds a ligature across an escaped letter depends on the kind of escape. */
  static Piece escaped(int character, boolean ignoresCase, Source source) {
    String letter = Character.toString(Character.toLowerCase(character));
    if (ignoresCase && LIGATURES.keySet().stream().anyMatch(folded -> folded.contains(letter))) {
      throw source.refusal("it ignores case in an escaped " + letter + ": write the letter itself");
    }
    return literal(character, ignoresCase, source);
  }

  /** Case beyond ASCII depends on the version of Unicode, and on rules that RE2 lacks. */
  static void requireFoldable(int character, Source source) {
    boolean caseless =
        switch (Character.getType(character)) {
          case Character.UPPERCASE_LETTER,
              Character.LOWERCASE_LETTER,
              Character.TITLECASE_LETTER,
              Character.MODIFIER_LETTER,
              Character.NON_SPACING_MARK,
              Character.UNASSIGNED ->
              false;
          default -> Character.toUpperCase(character) == Character.toLowerCase(character);
        };
    if (character >= 128 && !caseless) {
      throw source.refusal("case is ignored only for ASCII letters: write both, as in [éÉ]");
    }
  }

  /** Those of an ASCII character, which include the Kelvin sign and the long s. */
  static String otherCases(int character) {
    if (!Character.isLetter(character)) {
      return "";
    }
    int lower = Character.toLowerCase(character);
    return (char) (character ^ 0x20) + (lower == 'k' ? "\\x{212a}" : lower == 's' ? "ſ" : "");
  }

  static String quoted(int character) {
    return Character.isLetterOrDigit(character) || character == ' '
        ? Character.toString(character)
        : character > ' ' && character < 127
            ? "\\" + (char) character
            : "\\x{" + Integer.toHexString(character) + "}";
  }

  /** Ruby writes some counted repeats out, and then finds ligatures across them. */
  static boolean mayStartLigature(Piece piece) {
    return Stream.of("[sSſ]", "[Ssſ]", "[fF]", "[Ff]").anyMatch(piece.expression()::contains);
  }

  /** Lets runs of letters match their ligatures too, as {@code /ss/i} does ß. */
  static List<Piece> withLigatures(List<Piece> pieces, Source source) {
    List<Piece> joined = new ArrayList<>();
    int start = 0;
    for (int end = 1; end <= pieces.size(); end++) {
      if (end == pieces.size() || !LIGATURES.containsKey(letters(pieces, end - 1, end + 1))) {
        if (end - start > MAX_RUN) {
          throw source.refusal("it ignores case in a long run of s or f: write a class, as [sS]");
        }
        List<Piece> run = pieces.subList(start, end);
        joined.add(run.size() == 1 ? run.get(0) : Piece.solid(spellings(run)));
        start = end;
      }
    }
    return joined;
  }

  private static String spellings(List<Piece> run) {
    if (run.size() < 2) {
      return Piece.join(run, "");
    }
    String letters = letters(run, 0, run.size());
    List<String> ways = new ArrayList<>();
    ways.add(run.get(0).expression() + spellings(run.subList(1, run.size())));
    LIGATURES.forEach(
        (folded, ligature) -> {
          if (letters.startsWith(folded)) {
            ways.add(ligature + spellings(run.subList(folded.length(), run.size())));
          }
        });
    return "(?:" + String.join("|", ways) + ")";
  }

  private static String letters(List<Piece> pieces, int from, int to) {
    StringBuilder letters = new StringBuilder();
    pieces.subList(from, to).forEach(piece -> letters.append(piece.letter()));
    return letters.toString();
  }
}
