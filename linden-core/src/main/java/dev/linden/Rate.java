package dev.linden;

import dev.linden.internal.value.Durations;
import dev.linden.internal.value.Limits;
import dev.linden.internal.value.Text;
import java.time.Duration;

/** At most {@code count} claims in any stretch of time as long as {@code per}. */
public record Rate(int count, Duration per) {

  public Rate {
    Limits.positive("a rate's count", count);
    Limits.positive("a rate's period", per);
  }

  /** Reads {@code 10/s}, {@code 600/m} or {@code 5/30s}. */
  public static Rate parse(String text) {
    String[] parts = text.split("/", -1);
    if (parts.length != 2
        || !parts[0].matches("\\d{1,10}")
        || Long.parseLong(parts[0]) > Integer.MAX_VALUE) {
      throw new IllegalArgumentException(
          "\""
              + Text.brief(text)
              + "\" is not a rate: write a whole count, a slash and a period, such as 10/s or 5/30s");
    }
    return new Rate(
        Integer.parseInt(parts[0]),
        Durations.parse(parts[1].matches("ms|[smhd]") ? "1" + parts[1] : parts[1]));
  }

  /** The text that {@link #parse} reads. */
  @Override
  public String toString() {
    return count + "/" + Durations.format(per).replaceFirst("^1(?=[a-z])", "");
  }
}
