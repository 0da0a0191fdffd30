package dev.linden.internal.server.board.page;

import dev.linden.internal.server.board.view.Shown;
import io.javalin.http.Context;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;

/** What a form has just done. An address names one, so that no link can put its own words there. */
public enum Notice {
  APPROVED("Approved."),
  REJECTED("Rejected."),
  RELEASED("Put back for someone else."),
  GONE("It could not be taken: someone else was quicker, or a limit holds it back."),
  REDRIVEN("Redrove %s."),
  CANCELLED("Cancelled %s."),
  PAUSED("Paused. Running jobs go on."),
  RESUMED("Resumed.");

  private final String text;

  Notice(String text) {
    this.text = text;
  }

  Reply at(String path) {
    return new Reply.Go(path + (path.contains("?") ? "&" : "?") + "did=" + word());
  }

  Reply at(String path, long tuples) {
    return at(path + (path.contains("?") ? "&" : "?") + "n=" + tuples);
  }

  private String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The text of the one that a request names, or empty. */
  public static String in(Context request) {
    String number = Objects.requireNonNullElse(request.queryParam("n"), "");
    String tuples = Shown.count(number.matches("\\d{1,15}") ? Long.parseLong(number) : 0, "tuple");
    return Stream.of(values())
        .filter(notice -> notice.word().equals(request.queryParam("did")))
        .map(notice -> notice.text.formatted(tuples))
        .findAny()
        .orElse("");
  }
}
