package dev.linden.bench.arena;

import dev.linden.bench.trial.Figures;
import java.util.function.Function;

/**
 * One side of a comparison: a program at some settings.
 *
 * @param trial does one run, and throws if its checks fail
 */
public record Contender(String name, Function<Run, Figures> trial) {

  /** The names of Linden's contenders start with this. */
  public static final String LINDEN = "Linden";

  boolean isLinden() {
    return name.startsWith(LINDEN);
  }
}
