package dev.linden.internal.facts.datalog.function;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.linden.internal.value.Regex;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Functions of regular expressions, which are RE2's. */
final class Regexes {

  private static final LoadingCache<String, Pattern> PATTERNS =
      Caffeine.newBuilder().executor(Runnable::run).maximumSize(32).build(Regexes::compile);

  private static final int COMPARISONS_FOR_AN_INSTRUCTION = 20;

  private Regexes() {}

  static void addTo(Map<String, Operator> all) {
    all.put("re-pattern", Operator.unary(expression -> pattern(expression).pattern()));
    all.put("re-find", matching(Matcher::find));
    all.put("re-matches", matching(Matcher::matches));
    all.put(
        "split",
        Operator.binary(
            (text, between) -> List.of(pattern(between).split(searched(text, pattern(between))))));
    all.put("re-replace", new Operator(3, 3, Regexes::replace));
  }

  /** In the replacement, {@code $1} is the first group. */
  private static String replace(@Nullable Object[] given) {
    Pattern pattern = pattern(given[1]);
    String replacement = Arguments.text(given[2]);
    double groups = replacement.chars().filter(c -> c == '$').count();
    Matcher matcher = pattern.matcher(searched(given[0], pattern));
    StringBuilder replaced = new StringBuilder();
    try {
      while (matcher.find()) {
        Arguments.length(replaced.length() + groups * (matcher.end() - matcher.start()));
        matcher.appendReplacement(replaced, replacement);
      }
    } catch (IndexOutOfBoundsException e) {
      throw new IllegalArgumentException("the replacement names a group that is not there", e);
    }
    return matcher.appendTail(replaced).toString();
  }

  /** Gives the match, or a vector of the match and its groups if there are any. */
  private static Operator matching(Predicate<Matcher> search) {
    return Operator.binary(
        (expression, value) -> {
          Pattern pattern = pattern(expression);
          Matcher matcher =
              value instanceof String ? pattern.matcher(searched(value, pattern)) : null;
          if (matcher == null || !search.test(matcher)) {
            return null;
          }
          int groups = matcher.groupCount();
          Arguments.length((double) groups * (matcher.end() - matcher.start()));
          return groups == 0
              ? matcher.group()
              : IntStream.rangeClosed(0, groups).mapToObj(matcher::group).toList();
        });
  }

  private static String searched(@Nullable Object value, Pattern pattern) {
    return Strings.searched(value, pattern.programSize() * COMPARISONS_FOR_AN_INSTRUCTION);
  }

  private static Pattern pattern(@Nullable Object expression) {
    return PATTERNS.get(Arguments.text(expression));
  }

  private static Pattern compile(String expression) {
    try {
      return Regex.compile(expression);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          String.valueOf(e.getMessage()).replace("$regex", "regex"), e);
    }
  }
}
