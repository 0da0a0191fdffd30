package dev.linden.facts;

import dev.linden.internal.facts.edn.EdnPrinter;
import dev.linden.internal.facts.edn.EdnReader;
import org.jspecify.annotations.Nullable;

/**
 * Values as EDN text. A keyword is a {@link dev.linden.Symbol}, named without its colon. A whole
 * number is a {@code Long} or a {@code BigInteger}, and any other a {@code BigDecimal}. {@code
 * #inst} is an {@code Instant}, {@code #bytes "base64"} is {@link dev.linden.Bytes}, and a {@code
 * #uuid} or a character is a string. Collections are unmodifiable lists, sets and maps.
 */
public final class Edn {

  private Edn() {}

  /**
   * Reads text that holds exactly one value.
   *
   * @throws EdnException with the line, the column and the cause
   */
  public static @Nullable Object read(String text) {
    return EdnReader.value(text);
  }

  /** One line that reads back as an equal value. */
  public static String print(@Nullable Object value) {
    return EdnPrinter.print(value);
  }
}
