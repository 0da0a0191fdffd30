package dev.linden.bench.arena;

import dev.linden.bench.trial.Figures;
import java.util.function.Function;

/**
 * One side of a comparison: a program at some settings.
 *
 * @param trial does one run, and throws if its checks fail
 * @param runsOnce for work so long that one run is its own average, or a peer far from the fastest
 */
public record Contender(String name, Function<Run, Figures> trial, boolean runsOnce) {

  /** The names of Linden's contenders start with this. */
  public static final String LINDEN = "Linden";

  public Contender(String name, Function<Run, Figures> trial) {
    this(name, trial, false);
  }

  public Contender onceIf(boolean runsOnce) {
    return new Contender(name, trial, runsOnce);
  }

  boolean isLinden() {
    return name.startsWith(LINDEN);
  }
}
