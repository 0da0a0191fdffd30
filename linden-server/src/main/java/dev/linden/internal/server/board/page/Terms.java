package dev.linden.internal.server.board.page;

import dev.linden.Template;
import dev.linden.internal.json.Words;
import dev.linden.internal.server.board.view.Shown;
import java.util.ArrayList;
import java.util.List;

/** Templates as they are typed into one box: the words of the command line, or JSON. */
final class Terms {

  private static final int LONGEST = 2_000;

  private Terms() {}

  static Template parse(String typed) {
    if (typed.length() > LONGEST) {
      throw new IllegalArgumentException(
          "a template on the board has at most " + Shown.number(LONGEST) + " characters");
    }
    return Words.template(Words.isJson(typed) ? List.of(typed) : split(typed));
  }

  /** What {@link #parse} reads back as the same template. */
  static String of(Template template) {
    String words = Words.of(template);
    try {
      return parse(words).equals(template) ? words : template.toString();
    } catch (IllegalArgumentException oddName) {
      return template.toString();
    }
  }

  /** At white space, except within a JSON value. {@code name="a b"} is {@code name:="a b"}. */
  private static List<String> split(String typed) {
    List<String> words = new ArrayList<>();
    StringBuilder word = new StringBuilder();
    boolean json = false;
    boolean quoted = false;
    int depth = 0;
    for (int i = 0; i <= typed.length(); i++) {
      char c = i < typed.length() ? typed.charAt(i) : ' ';
      if (i == typed.length() || (Character.isWhitespace(c) && !quoted && depth <= 0)) {
        if (!word.isEmpty()) {
          words.add(word.toString());
        }
        word.setLength(0);
        json = false;
        depth = 0;
        continue;
      }
      if (c == '=' && word.indexOf("=") < 0) {
        json = typed.startsWith(":", i - 1);
        if (!json && typed.startsWith("\"", i + 1)) {
          json = true;
          word.append(':');
        }
      } else if (quoted && c == '\\' && i + 1 < typed.length()) {
        word.append(c);
        c = typed.charAt(++i);
      } else if (json && c == '"') {
        quoted = !quoted;
      } else if (json && !quoted) {
        depth += "{[".indexOf(c) >= 0 ? 1 : "}]".indexOf(c) >= 0 ? -1 : 0;
      }
      word.append(c);
    }
    return words;
  }
}
