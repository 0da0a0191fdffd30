package dev.linden.internal.server.board.view;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** An instant, told from now. */
public record Moment(Instant instant) {

  public static @Nullable Moment of(@Nullable Instant instant) {
    return instant == null ? null : new Moment(instant);
  }

  public String relative() {
    Duration past = Duration.between(instant, Instant.now());
    if (past.abs().toSeconds() == 0) {
      return "just now";
    }
    return past.isNegative() ? "in " + Shown.duration(past.abs()) : Shown.duration(past) + " ago";
  }
}
