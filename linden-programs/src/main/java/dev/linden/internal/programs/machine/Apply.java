package dev.linden.internal.programs.machine;

import dev.linden.internal.programs.value.Procedure;
import dev.linden.internal.programs.value.Vectors;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code apply}, which the machine carries out itself, so that it too makes a tail call. */
public enum Apply implements Procedure {
  FUNCTION;

  /** Gives the function and all of its arguments, as an array. */
  static final Builtin FLATTEN =
      new Builtin(
          "apply",
          2,
          Builtin.MANY,
          (given, fuel) -> {
            List<?> last = Vectors.of(given[given.length - 1], fuel);
            fuel.makeItems((long) given.length + last.size());
            @Nullable Object[] all = Arrays.copyOf(given, given.length - 1 + last.size());
            System.arraycopy(last.toArray(), 0, all, given.length - 1, last.size());
            return all;
          },
          null,
          null);

  @Override
  public String toString() {
    return "apply";
  }
}
