package dev.linden.internal.programs.machine;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An effect that the machine has stopped at. */
public record Request(Effect effect, List<?> arguments) {

  /** Nil for one that was left out. */
  public @Nullable Object argument(int index) {
    return index < arguments.size() ? arguments.get(index) : null;
  }

  public List<?> argumentsFrom(int index) {
    return arguments.subList(index, arguments.size());
  }
}
