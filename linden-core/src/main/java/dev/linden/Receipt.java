package dev.linden;

import dev.linden.internal.value.Text;
import java.util.HexFormat;
import java.util.UUID;
import java.util.regex.Pattern;

/**
 * Proof of a claim, good in any process that opens the space. Whoever has it can settle the claim.
 *
 * @param tuple the id of the claimed tuple
 * @param token random, and new for each claim
 */
public record Receipt(UUID tuple, long token) {
  private static final Pattern FORM =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}\\.\\p{XDigit}{16}");

  /** Reads what {@link #toString} wrote. */
  public static Receipt parse(String text) {
    if (!FORM.matcher(text).matches()) {
      throw new IllegalArgumentException(
          "\""
              + Text.brief(text)
              + "\" is not a receipt: give the \"receipt\" that take returned, whole");
    }
    int dot = text.indexOf('.');
    return new Receipt(
        UUID.fromString(text.substring(0, dot)),
        HexFormat.fromHexDigitsToLong(text.substring(dot + 1)));
  }

  @Override
  public String toString() {
    return tuple + "." + HexFormat.of().toHexDigits(token);
  }
}
