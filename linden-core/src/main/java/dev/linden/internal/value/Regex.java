package dev.linden.internal.value;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.regex.Matcher;

/**
 * Compiles users' RE2 expressions. RE2/J matches in linear time, but sets no bound on the memory,
 * stack or time that an expression itself may cost, so the bounds are here.
 */
public final class Regex {

  private static final int MAX_LENGTH = 2_000;

  /** Matching recurses about once for each instruction. */
  private static final int MAX_INSTRUCTIONS = 2_500;

  /** What is still quick to compile, in order to count its instructions. */
  private static final int MAX_ESTIMATE = 200_000;

  private static final java.util.regex.Pattern REPEAT =
      java.util.regex.Pattern.compile("(\\)|\\\\E)?\\{(?:\\d+,)?(\\d{1,4}),?}");

  private static final java.util.regex.Pattern IGNORES_CASE =
      java.util.regex.Pattern.compile("\\(\\?[msU]*i");

  /** U+1C80 to U+1C88, or a range that may hold them. RE2/J folds their case without end. */
  private static final java.util.regex.Pattern UNFOLDABLE =
      java.util.regex.Pattern.compile(
          "(?i)[\\x{1C80}-\\x{1C88}]|\\\\x\\{0*1c8[0-8]}"
              + "|[\\x00-\\x{1C7F}]-(\\\\?[^\\x00-\\x{1C7F}]"
              + "|\\\\x\\{0*(1c[89a-f]|1[d-f]\\w|[2-9a-f]\\w\\w|1\\w{3})\\w)");

  private Regex() {}

  public static Pattern compile(String expression) {
    if (expression.length() > MAX_LENGTH) {
      throw new IllegalArgumentException(
          "a $regex is over the limit of " + MAX_LENGTH + " characters: use $in for a long list");
    }
    if (IGNORES_CASE.matcher(expression).find() && UNFOLDABLE.matcher(expression).find()) {
      throw new IllegalArgumentException(
          "a $regex with (?i) cannot name U+1C80 to U+1C88, or a range that may hold them: use a class such as \\p{L}");
    }
    requireSmall(!repeatsTooOften(expression));
    try {
      Pattern pattern = Pattern.compile(expression);
      requireSmall(pattern.programSize() <= MAX_INSTRUCTIONS);
      return pattern;
    } catch (PatternSyntaxException e) {
      throw new IllegalArgumentException(
          "$regex: " + e.getDescription() + " in " + Text.brief(e.getPattern()), e);
    }
  }

  /** Errs high, so as to need no parser: a repeated group is taken to be all that came before. */
  private static boolean repeatsTooOften(String expression) {
    long size = 0;
    int end = 0;
    for (Matcher repeat = REPEAT.matcher(expression); repeat.find(); end = repeat.end()) {
      int times = Math.max(1, Integer.parseInt(repeat.group(2)));
      size += repeat.start() - end + 1;
      size = repeat.group(1) == null ? size + times : size * times;
      if (size > MAX_ESTIMATE) {
        return true;
      }
    }
    return false;
  }

  private static void requireSmall(boolean small) {
    if (!small) {
      throw new IllegalArgumentException(
          "a $regex is over the limit of "
              + MAX_INSTRUCTIONS
              + " steps with its repeats written out: use * or + in place of counts");
    }
  }
}
