package dev.linden.internal.value;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;

/** Points in time, and zones, as users write them. */
public final class Times {

  private Times() {}

  public static ZoneId zone(String text) {
    try {
      return ZoneId.of(text);
    } catch (DateTimeException e) {
      throw new IllegalArgumentException(
          Text.quoted(text) + " is not a time zone: write such as Europe/Paris, UTC or +02:00", e);
    }
  }

  /** A duration before now, or an ISO 8601 date or time, which is local unless it has an offset. */
  public static Instant parse(String text) {
    try {
      if (!text.contains("-")) {
        return Instant.now().minus(Durations.parse(text));
      }
      String time = text.contains(":") ? text.replace(' ', 'T') : text + "T00:00";
      return DateTimeFormatter.ISO_DATE_TIME
          .withZone(ZoneId.systemDefault())
          .parse(time, Instant::from);
    } catch (DateTimeException | IllegalArgumentException e) {
      throw new IllegalArgumentException(
          Text.quoted(text) + " is not a time: write 2h (ago), 2030-01-31 or 2030-01-31T12:00:00Z",
          e);
    }
  }
}
