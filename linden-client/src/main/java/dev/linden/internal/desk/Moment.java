package dev.linden.internal.desk;

import dev.linden.facts.Database;
import dev.linden.internal.value.Text;
import dev.linden.internal.value.Times;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A point in a stream's life: an instant, or else a transaction. */
public record Moment(long t, @Nullable Instant instant) {

  /** Reads a transaction's number, or a time as {@link Times#parse} does. */
  public static Moment parse(String text) {
    if (text.matches("\\d{1,18}")) {
      return new Moment(Long.parseLong(text), null);
    }
    try {
      return new Moment(0, Times.parse(text.replaceFirst("^#inst *\"(.*)\"$", "$1")));
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          Text.quoted(text)
              + " is no transaction and no time: write 12, 2h (ago), 2030-01-31 or 2030-01-31T12:00:00Z",
          e);
    }
  }

  Database asOf(Database database) {
    return instant == null ? database.asOf(t) : database.asOf(instant);
  }

  Database since(Database database) {
    return instant == null ? database.since(t) : database.since(instant);
  }

  @Override
  public String toString() {
    return instant == null ? Long.toString(t) : instant.toString();
  }
}
