package dev.linden.bench.rows;

import static dev.linden.bench.arena.Contender.LINDEN;
import static dev.linden.bench.arena.Target.atLeast;
import static dev.linden.bench.arena.Unit.MILLISECONDS;

import dev.linden.bench.arena.Arena;
import dev.linden.bench.arena.Measurement;
import dev.linden.bench.arena.Program;
import dev.linden.bench.arena.Run;
import dev.linden.bench.arena.SqliteDatabase;
import dev.linden.bench.arena.Standings;
import dev.linden.bench.peers.DatomicLocal;
import dev.linden.bench.peers.Entrant;
import dev.linden.bench.trial.FactTasks;
import dev.linden.bench.trial.Figures;
import dev.linden.bench.trial.LindenFacts;
import dev.linden.bench.trial.Question;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Row 13: loading facts and querying them, beside Datomic Local. All must give the same answers.
 */
public final class Datalog {

  private static final int PEOPLE = 20_000;
  private static final int PHASE_MILLIS = 200;
  private static final String MEAN = "geometricMean";
  private static final Entrant OURS = new Entrant(LINDEN, Program.java(LindenFacts.class));

  private Datalog() {}

  public static List<Measurement> loadAndQuery(Arena arena) {
    List<Measurement> measurements =
        query(
            arena,
            "row",
            Question.ROW,
            List.of(OURS, DatomicLocal.IN_MEMORY, DatomicLocal.ON_DISK));
    Standings loads =
        arena.contest(
            Stream.of(OURS, DatomicLocal.ON_DISK)
                .map(
                    entrant ->
                        entrant.doing((run, program) -> trial(arena, run, program, FactTasks.LOAD)))
                .toList());
    measurements.add(
        loads.againstBest(
            "load 20,000 people, 1,000 to a transaction",
            FactTasks.LOAD,
            MILLISECONDS,
            atLeast(2)));
    measurements.add(
        loads.againstBest(
            "load 1,000 people, one to a transaction", FactTasks.SINGLY, MILLISECONDS, atLeast(2)));
    return measurements;
  }

  public static List<Measurement> otherShapes(Arena arena) {
    return query(arena, "beyond", Question.BEYOND, List.of(OURS, DatomicLocal.IN_MEMORY));
  }

  private static List<Measurement> query(
      Arena arena, String task, List<Question> questions, List<Entrant> entrants) {
    Set<String> digests = new HashSet<>();
    Standings standings =
        arena.contest(
            entrants.stream()
                .map(
                    entrant ->
                        entrant
                            .doing(
                                (run, program) ->
                                    checked(trial(arena, run, program, task), questions, digests))
                            .onceIf(entrant.equals(DatomicLocal.ON_DISK)))
                .toList());
    List<Measurement> measurements = new ArrayList<>();
    measurements.add(
        standings.againstBest("Datalog, the geometric mean", MEAN, MILLISECONDS, atLeast(10)));
    for (Question question : questions) {
      measurements.add(
          standings.againstBest(
              "Datalog, " + question.name(), question.name(), MILLISECONDS, atLeast(3)));
    }
    return measurements;
  }

  private static Figures trial(Arena arena, Run run, Program program, String task) {
    try (SqliteDatabase place = run.sqlite()) {
      return run.start(program).ask(task, place.folder(), arena.scaled(PEOPLE), PHASE_MILLIS);
    }
  }

  private static Figures checked(Figures figures, List<Question> questions, Set<String> digests) {
    digests.add(figures.text(FactTasks.DIGESTS));
    if (digests.size() > 1) {
      throw new IllegalStateException("the answers differ: " + digests);
    }
    double logarithms =
        questions.stream().mapToDouble(question -> Math.log(figures.number(question.name()))).sum();
    return figures.with(MEAN, Math.exp(logarithms / questions.size()));
  }
}
