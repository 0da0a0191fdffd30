package dev.linden.internal.rinda.regexp;

import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Part of a translated regexp.
 *
 * @param expression in RE2, fit to stand next to another
 * @param nullable whether it can match without consuming
 * @param dangling whether a match can end at a {@code ^}. That matters because Ruby, unlike RE2,
 *     sees no start of a line after a last line break
 * @param solid the expression for its matches that consume, if it is known and there are any
 * @param letter the lower-case letter that it is, if it is one in either case; otherwise 0
 */
record Piece(
    String expression, boolean nullable, boolean dangling, @Nullable String solid, char letter) {

  static final Piece LINE_START = new Piece("(?m:^)", true, true, null, '\0');
  static final Piece LINE_END = anchor("(?m:$)");
  static final Piece START = anchor("\\A");
  static final Piece END = anchor("\\z");

  static Piece anchor(String expression) {
    return new Piece(expression, true, false, null, '\0');
  }

  static Piece solid(String expression) {
    return new Piece(expression, false, false, expression, '\0');
  }

  boolean isAnchor() {
    return List.of(LINE_START, LINE_END, START, END).contains(this);
  }

  static Piece sequence(List<Piece> pieces) {
    boolean nullable = true;
    boolean dangling = false;
    for (Piece piece : pieces) {
      nullable &= piece.nullable;
      dangling = piece.dangling || (dangling && piece.nullable);
    }
    return of(join(pieces, ""), nullable, dangling);
  }

  static Piece choice(List<Piece> pieces) {
    return of(
        "(?:" + join(pieces, "|") + ")",
        pieces.stream().anyMatch(Piece::nullable),
        pieces.stream().anyMatch(Piece::dangling));
  }

  /** {@code most} is negative for no bound. */
  Piece repeated(int least, int most) {
    String repeated = expression + count(least, most);
    return least > 0 || nullable || most == 0
        ? of(repeated, nullable || least == 0, dangling)
        : new Piece(repeated, true, dangling, expression + count(1, most), '\0');
  }

  private static String count(int least, int most) {
    if (most < 0) {
      return least == 0 ? "*" : least == 1 ? "+" : "{" + least + ",}";
    }
    return least == 0 && most == 1 ? "?" : "{" + least + "," + most + "}";
  }

  private static Piece of(String expression, boolean nullable, boolean dangling) {
    return new Piece(expression, nullable, dangling, nullable ? null : expression, '\0');
  }

  static String join(List<Piece> pieces, String between) {
    return pieces.stream().map(Piece::expression).collect(Collectors.joining(between));
  }
}
