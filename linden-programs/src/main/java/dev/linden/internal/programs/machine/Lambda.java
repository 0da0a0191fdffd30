package dev.linden.internal.programs.machine;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The code of a function. The compiler fills it in; afterwards it does not change. */
public final class Lambda {

  /**
   * One of its bodies, whose parameters are in the slots from 1.
   *
   * @param variadic whether a further parameter holds the rest of the arguments
   */
  public record Arity(int fixed, boolean variadic, Node body, int slots) {}

  private final Code code;
  private final int number;
  private final String name;
  private final List<String> captures;
  private Arity[] arities = {};

  /** {@code captures} are the names of what its closures hold, in order. */
  public Lambda(Code code, String name, List<String> captures) {
    this.code = code;
    this.name = name;
    this.captures = captures;
    this.number = code.lambdas().size();
    code.lambdas().add(this);
  }

  public void define(List<Arity> bodies) {
    arities = bodies.stream().sorted(Comparator.comparing(Arity::variadic)).toArray(Arity[]::new);
  }

  public Code code() {
    return code;
  }

  public int number() {
    return number;
  }

  String name() {
    return name;
  }

  List<String> captures() {
    return captures;
  }

  @Nullable Arity accepting(int count) {
    for (Arity arity : arities) {
      if (count == arity.fixed || (arity.variadic && count > arity.fixed)) {
        return arity;
      }
    }
    return null;
  }

  int mostSlots() {
    return Arrays.stream(arities).mapToInt(Arity::slots).max().orElse(1);
  }
}
