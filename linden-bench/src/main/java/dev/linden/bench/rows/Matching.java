package dev.linden.bench.rows;

import static dev.linden.bench.arena.Contender.LINDEN;
import static dev.linden.bench.arena.Target.atLeast;
import static dev.linden.bench.arena.Unit.MILLISECONDS;

import dev.linden.bench.arena.Arena;
import dev.linden.bench.arena.Database;
import dev.linden.bench.arena.Measurement;
import dev.linden.bench.arena.Program;
import dev.linden.bench.arena.Run;
import dev.linden.bench.arena.Side;
import dev.linden.bench.arena.Standings;
import dev.linden.bench.peers.Entrant;
import dev.linden.bench.peers.Jsonb;
import dev.linden.bench.trial.Figures;
import dev.linden.bench.trial.LindenReads;
import dev.linden.bench.trial.LindenShelf;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Rows 7 and 8: finding one tuple among many by its content. */
public final class Matching {

  private static final int TAGGED = 1_000_000;
  private static final int FEW = 10;
  private static final double FLAT = 2;
  private static final int PEOPLE = 100_000;
  private static final int PHASE_MILLIS = 1_500;

  private Matching() {}

  public static List<Measurement> takeByTwoTags(Arena arena) {
    Standings few = takes(arena, FEW, Jsonb.ANY_ORDER);
    Standings many = takes(arena, arena.scaled(TAGGED), Jsonb.INDEX_FORCED);
    Measurement last = ofTakes(many, "1,000,000");
    median(few)
        .flatMap(base -> median(many).map(time -> time / base))
        .ifPresent(ratio -> last.withUnder("againstTenValues", ratio, FLAT));
    return List.of(ofTakes(few, "10"), last);
  }

  public static List<Measurement> readByOneField(Arena arena) {
    Standings standings =
        arena.contest(
            Stream.of(
                    new Entrant(LINDEN, Program.java(LindenReads.class)),
                    new Entrant("Rinda", Program.script("ruby", "rinda.rb")))
                .map(entrant -> entrant.doing((run, program) -> read(arena, run, program)))
                .toList());
    return List.of(
        standings.againstBest(
            "read by one field among 100,000, in process", "median", MILLISECONDS, atLeast(1_000)));
  }

  private static Figures read(Arena arena, Run run, Program program) {
    return run.start(program).ask("read", arena.scaled(PEOPLE), arena.scaled(PHASE_MILLIS));
  }

  private static Standings takes(Arena arena, int distinct, Entrant tuned) {
    return arena.contest(
        Stream.of(new Entrant(LINDEN, Program.java(LindenShelf.class)), Jsonb.DEFAULTS, tuned)
            .map(
                entrant ->
                    entrant
                        .doing((run, program) -> take(arena, run, program, distinct))
                        .onceIf(entrant.equals(Jsonb.DEFAULTS) && distinct > FEW))
            .toList());
  }

  private static Figures take(Arena arena, Run run, Program program, int distinct) {
    int count = arena.scaled(TAGGED);
    try (Database database = run.postgres()) {
      run.start(program).ask("load", database.url(), count, distinct);
      return run.start(program)
          .ask("take", database.url(), count, distinct, arena.scaled(PHASE_MILLIS));
    }
  }

  private static Measurement ofTakes(Standings standings, String distinct) {
    return standings.againstBest(
        "take by two tags among 1,000,000, with " + distinct + " values",
        "median",
        MILLISECONDS,
        atLeast(2));
  }

  private static Optional<Double> median(Standings standings) {
    return standings.side(LINDEN, "median").map(Side::median);
  }
}
