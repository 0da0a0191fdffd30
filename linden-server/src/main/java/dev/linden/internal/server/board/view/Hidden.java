package dev.linden.internal.server.board.view;

import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Characters that show as nothing, reorder their neighbours, or that a browser changes in a form. A
 * model reads them all the same, so a person who approves a text must see them.
 */
public final class Hidden {

  /** Controls, formats, lone surrogates, line separators, fillers and variation selectors. */
  private static final String UNSEEN =
      "[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}\\u034F\\u115F\\u1160\\u3164\\uFFA0\\uFE00-\\uFE0F"
          + "\\x{E0000}-\\x{E0FFF}&&[^\\n\\t]]";

  /** Emoji and some scripts are spelled with these, between characters that are not ASCII. */
  private static final String SPELLING =
      "(?<=[^\\p{ASCII}])(?:\\uFE0F\\u200D|[\\u200C\\u200D\\uFE0E\\uFE0F])(?!" + UNSEEN + ")";

  private static final Pattern RUN = Pattern.compile(SPELLING + "|(" + UNSEEN + "++)");

  private Hidden() {}

  static boolean isIn(String text) {
    return RUN.matcher(text).results().anyMatch(run -> run.group(1) != null);
  }

  /** With a JSON escape for each, so that JSON keeps its meaning. */
  public static String escape(String text) {
    return RUN.matcher(text)
        .replaceAll(
            run ->
                run.group(1) == null
                    ? run.group()
                    : run.group()
                        .chars()
                        .mapToObj(unit -> "\\\\u%04x".formatted(unit))
                        .collect(Collectors.joining()));
  }
}
