package dev.linden.internal.programs.machine;

import dev.linden.internal.programs.value.Display;
import dev.linden.internal.programs.value.Procedure;
import dev.linden.internal.programs.value.Table;
import dev.linden.internal.value.Text;
import dev.linden.programs.ProgramException;
import org.jspecify.annotations.Nullable;

/** What a program has thrown, or an error of its making, on its way to a {@code catch}. */
public final class Thrown extends RuntimeException {

  private final @Nullable Node site;
  private final @Nullable Object value;

  private Thrown(@Nullable Node site, @Nullable String message, @Nullable Object value) {
    super(message, null, false, false);
    this.site = site;
    this.value = value;
  }

  /** Any value, as {@code throw} throws it. */
  public static Thrown value(@Nullable Object value) {
    return new Thrown(null, null, value);
  }

  static Thrown error(@Nullable Node site, String message) {
    return new Thrown(site, Text.clean(message), null);
  }

  static Thrown arity(Node site, Procedure function, int count) {
    String name = Display.name(function);
    return error(site, name + " cannot take " + count + (count == 1 ? " argument" : " arguments"));
  }

  Thrown at(Node thrower) {
    return site == null ? new Thrown(thrower, getMessage(), value) : this;
  }

  @Nullable Node site() {
    return site;
  }

  /** What a handler is given. */
  @Nullable Object caughtAt(Place place) {
    return getMessage() == null
        ? value
        : Table.of(
            "message", getMessage(), "line", (long) place.line(), "column", (long) place.column());
  }

  /** Nothing has caught it. An error that was caught and thrown again keeps its first place. */
  ProgramException uncaughtAt(Place place) {
    Object caught = caughtAt(place);
    if (!(caught instanceof Table error && error.field("message") instanceof String message)) {
      return new ProgramException(place.line(), place.column(), "threw " + Display.of(caught));
    }
    Object data = error.field("data");
    String reason = Text.clean(message) + (data == null ? "" : " " + Display.of(data));
    return error.field("line") instanceof Long line && error.field("column") instanceof Long column
        ? new ProgramException(line.intValue(), column.intValue(), reason)
        : new ProgramException(place.line(), place.column(), reason);
  }
}
