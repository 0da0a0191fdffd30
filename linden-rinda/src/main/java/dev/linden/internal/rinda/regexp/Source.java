package dev.linden.internal.rinda.regexp;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A regexp's text, read a code point at a time. */
final class Source {

  static final int END = -1;

  private static final Pattern NUMERIC =
      Pattern.compile(
          "x([0-7]?\\p{XDigit})(?<!x[89a-fA-F](?=\\p{XDigit}))|u(\\p{XDigit}{4})|u\\{(\\p{XDigit}{1,5})}|(0[0-7]{0,2})");

  private final String text;
  private int at;

  Source(String text) {
    this.text = text;
  }

  int peek() {
    return at < text.length() ? text.codePointAt(at) : END;
  }

  int next() {
    int next = peek();
    if (next == END) {
      throw refusal("it ends too early");
    }
    at += Character.charCount(next);
    return next;
  }

  boolean startsWith(String expected) {
    return text.startsWith(expected, at);
  }

  boolean skip(String expected) {
    boolean found = startsWith(expected);
    at += found ? expected.length() : 0;
    return found;
  }

  /** Passes what the pattern matches here; null if nothing. */
  @Nullable Matcher skip(Pattern pattern) {
    Matcher matcher = pattern.matcher(text).region(at, text.length());
    if (!matcher.lookingAt()) {
      return null;
    }
    at = matcher.end();
    return matcher;
  }

  /** The one character that stands after a backslash. */
  int escaped() {
    Matcher numeric = skip(NUMERIC);
    if (numeric != null) {
      return numeric.group(4) != null
          ? Integer.parseInt(numeric.group(4), 8)
          : Integer.parseInt(numeric.group().replaceAll("[xu{}]", ""), 16);
    }
    int next = next();
    int control = "tnvfrae".indexOf(next);
    if (control >= 0) {
      return "\t\n\013\f\r\007\033".charAt(control);
    } else if (next < 128 && Character.isLetterOrDigit(next)) {
      throw refusal(
          "\\"
              + (char) next
              + (next == 'b' || next == 'B'
                  ? " has no exact equivalent: write (?:\\A|\\W) before a word and (?:\\W|\\z) after it"
                  : Character.isDigit(next) || next == 'k'
                      ? " refers back, which cannot be done in linear time"
                      : " has no exact equivalent"));
    }
    return next;
  }

  RegexpException refusal(String cause) {
    return new RegexpException(text, cause);
  }
}
