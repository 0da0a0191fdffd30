package dev.linden.internal.facts.edn;

import dev.linden.facts.EdnException;
import java.util.HexFormat;

/** Moves through EDN text, counting lines and columns. */
final class Scanner {

  static final int END = -1;

  private final String text;
  private int at;
  private int line = 1;
  private int lineStart;

  Scanner(String text) {
    this.text = text;
    this.at = text.startsWith("\uFEFF") ? 1 : 0;
    this.lineStart = at;
  }

  int line() {
    return line;
  }

  int column() {
    return at - lineStart + 1;
  }

  EdnException error(String reason) {
    return new EdnException(line, column(), reason);
  }

  int peek() {
    return at < text.length() ? text.charAt(at) : END;
  }

  /** Gives a line feed for each line's end, however it is written. */
  int take() {
    int c = peek();
    if (c == END) {
      return END;
    }
    at++;
    if (c != '\r' && c != '\n') {
      return c;
    }
    if (c == '\r' && peek() == '\n') {
      at++;
    }
    line++;
    lineStart = at;
    return '\n';
  }

  boolean take(String expected) {
    boolean found = text.startsWith(expected, at);
    at += found ? expected.length() : 0;
    return found;
  }

  void skipBlanksAndComments() {
    boolean comment = false;
    while (peek() != END && (comment || peek() == ';' || isBlank(peek()))) {
      int c = take();
      comment = c == ';' || (comment && c != '\n');
    }
  }

  /** Everything up to the next blank, bracket, quote or comment. */
  String word() {
    int start = at;
    while (peek() != END && isInWord(peek())) {
      at++;
    }
    return text.substring(start, at);
  }

  static boolean isInWord(int c) {
    return switch (c) {
      case '(', ')', '[', ']', '{', '}', '"', ';', '\\' -> false;
      default -> !isBlank(c);
    };
  }

  /** Text from a web page has spaces that do not break, and joined files have byte order marks. */
  private static boolean isBlank(int c) {
    return c == ',' || c == '\uFEFF' || Character.isWhitespace(c) || Character.isSpaceChar(c);
  }

  /**
   * The string whose opening quote is next.
   *
   * @param raw whether backslashes are kept, as in a regular expression
   */
  String string(boolean raw) {
    int startLine = line;
    int startColumn = column();
    take();
    StringBuilder string = new StringBuilder();
    for (int c = take(); c != '"'; c = take()) {
      if (c == END || (c == '\\' && peek() == END)) {
        throw new EdnException(startLine, startColumn, "this string never ends: add a \"");
      } else if (c != '\\') {
        string.append((char) c);
      } else if (raw) {
        string.append('\\').append((char) take());
      } else {
        string.append(escape());
      }
    }
    return string.toString();
  }

  private char escape() {
    int known = "tnrbf\\\"".indexOf(peek());
    if (known >= 0) {
      at++;
      return "\t\n\r\b\f\\\"".charAt(known);
    }
    String code = text.substring(at, Math.min(at + 5, text.length()));
    if (!isCode(code)) {
      throw new EdnException(
          line, column() - 1, "this is no escape in a string: write a backslash as \\\\");
    }
    at += code.length();
    return decode(code);
  }

  /** The character whose backslash is next. */
  String character() {
    int start = column();
    take();
    String name = peek() == END || Character.isWhitespace(peek()) ? "" : (char) take() + word();
    return switch (name) {
      case "newline" -> "\n";
      case "return" -> "\r";
      case "space" -> " ";
      case "tab" -> "\t";
      default -> {
        if (isCode(name)) {
          yield String.valueOf(decode(name));
        } else if (name.codePointCount(0, name.length()) == 1) {
          yield name;
        }
        throw new EdnException(line, start, "this is no character: write one as \\a or \\newline");
      }
    };
  }

  private static boolean isCode(String code) {
    return code.length() == 5
        && code.charAt(0) == 'u'
        && code.chars().skip(1).allMatch(HexFormat::isHexDigit);
  }

  private static char decode(String code) {
    return (char) HexFormat.fromHexDigits(code, 1, 5);
  }
}
