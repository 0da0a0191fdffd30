package dev.linden.sql;

import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Random texts on both sides of the edge of what a tuple may hold. */
final class Oddities {

  private static final List<String> NUMBERS =
      words(
          "0 -0 7 1.50 1e3 1E+990 1e-990 1e1001 0e2000 1e-99999999999 01 1. .5 0x1 NaN true null");
  private static final List<String> LETTERS =
      words("a a \\u0061 é \\n \\\\ \\\" , u0000 1e9999 \\ud83d\\ude00 \\u0000 \\uD800 \\udc00 \t");
  private static final List<String> MARKERS = words("$symbol $bytes $instant \\u0024instant");
  private static final List<String> MARKED =
      words(
          "AQ== AQ= AQ A=Q= ==== ab+/ é123 2030-01-31T12:00:00Z 2030-01-31T12:00:00.250Z"
              + " 2030-01-31T12:00:00.123456+02:00 2030-02-30T12:00:00Z 2030-01-00T12:00:00Z"
              + " 2030-01-31T24:00:01Z 2030-01-31 0000-01-01T00:00:00Z now");

  private Oddities() {}

  static String json(Random random, int depth) {
    return switch (random.nextInt(depth > 0 ? 6 : 2)) {
      case 0 -> any(random, NUMBERS);
      case 1 -> string(random);
      case 2 -> "[ " + few(random, ",\n", () -> json(random, depth - 1)) + "]";
      case 3 ->
          "{" + few(random, ", ", () -> string(random) + ": " + json(random, depth - 1)) + "}";
      default -> "{\"" + any(random, MARKERS) + "\":\"" + any(random, MARKED) + "\"}";
    };
  }

  private static String string(Random random) {
    return "\"" + few(random, "", () -> any(random, LETTERS)) + "\"";
  }

  private static String few(Random random, String separator, Supplier<String> part) {
    return Stream.generate(part).limit(random.nextInt(3)).collect(Collectors.joining(separator));
  }

  private static String any(Random random, List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static List<String> words(String text) {
    return List.of(text.split(" ", -1));
  }
}
