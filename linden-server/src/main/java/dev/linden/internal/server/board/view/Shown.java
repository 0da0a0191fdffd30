package dev.linden.internal.server.board.view;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.time.Duration;
import java.util.Locale;
import java.util.StringJoiner;

/** Numbers, durations and text as a person reads them. */
public final class Shown {

  private Shown() {}

  public static String number(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }

  /** With two or three digits that count: {@code 0.25}, {@code 12}, {@code 1.5k}. */
  static String rounded(double number) {
    if (number >= 1000) {
      return number >= 1e6 ? rounded(number / 1e6) + "M" : rounded(number / 1e3) + "k";
    }
    return String.format(
            Locale.ROOT, number >= 100 ? "%.0f" : number >= 1 ? "%.1f" : "%.2f", number)
        .replaceFirst("(\\.\\d*[1-9])0+$|\\.0+$", "$1");
  }

  /** {@code 1 tuple}, {@code 2,000 tuples}. */
  public static String count(long count, String noun) {
    return number(count) + " " + noun + (count == 1 ? "" : "s");
  }

  /** In one unit, rounded down. */
  public static String duration(Duration duration) {
    if (duration.toSeconds() < 1) {
      return duration.toMillis() + " ms";
    } else if (duration.toSeconds() < 60) {
      return duration.toSeconds() + " s";
    } else if (duration.toMinutes() < 120 && !duration.equals(Duration.ofHours(1))) {
      return duration.toMinutes() + " min";
    }
    return duration.toHours() < 48 ? duration.toHours() + " h" : duration.toDays() + " days";
  }

  public static String kind(String kind) {
    return kind.isEmpty() ? "(no kind)" : Hidden.escape(kind);
  }

  /** The start of a text, with an ellipsis if there is more, and nothing {@link Hidden}. */
  public static String start(String text, int max) {
    return Hidden.escape(
        text.length() <= max
            ? text
            : text.substring(0, max - (Character.isLowSurrogate(text.charAt(max)) ? 1 : 0)) + "…");
  }

  /** A path with a query, from names and values that alternate. Empty values are left out. */
  public static String link(String path, String... parameters) {
    StringJoiner query = new StringJoiner("&", path + "?", "").setEmptyValue(path);
    for (int i = 0; i < parameters.length; i += 2) {
      if (!parameters[i + 1].isEmpty()) {
        query.add(parameters[i] + "=" + URLEncoder.encode(parameters[i + 1], UTF_8));
      }
    }
    return query.toString();
  }
}
