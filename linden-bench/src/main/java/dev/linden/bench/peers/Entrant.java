package dev.linden.bench.peers;

import dev.linden.bench.arena.Contender;
import dev.linden.bench.arena.Program;
import dev.linden.bench.arena.Run;
import dev.linden.bench.trial.Figures;
import dev.linden.bench.trial.LindenQueue;
import java.util.function.BiFunction;

/** A program at some settings, which any row can make a contender of. */
public record Entrant(String name, Program program) {

  public static final Entrant LINDEN =
      new Entrant(Contender.LINDEN, Program.java(LindenQueue.class));

  public Contender doing(BiFunction<Run, Program, Figures> trial) {
    return new Contender(name, run -> trial.apply(run, program));
  }
}
