package dev.linden.bench.rows;

import static dev.linden.bench.arena.Contender.LINDEN;
import static dev.linden.bench.arena.Target.atLeast;
import static dev.linden.bench.arena.Unit.JOBS_PER_SECOND;
import static dev.linden.bench.arena.Unit.MILLISECONDS;

import dev.linden.bench.arena.Arena;
import dev.linden.bench.arena.Child;
import dev.linden.bench.arena.Measurement;
import dev.linden.bench.arena.Program;
import dev.linden.bench.arena.Run;
import dev.linden.bench.arena.Standings;
import dev.linden.bench.peers.Entrant;
import dev.linden.bench.trial.Figures;
import dev.linden.bench.trial.LindenRinda;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Row 12: one Ruby client, against Linden in memory and against Ruby's own server. */
public final class FromRuby {

  private static final int PEOPLE = 100_000;
  private static final int PHASE_MILLIS = 2_500;

  /** Ruby's server takes seconds over the first reads alone, and has no compiler to warm up. */
  private static final int READ_PHASE_MILLIS = 1_000;

  private FromRuby() {}

  public static List<Measurement> writeTakeAndRead(Arena arena) {
    int phase = arena.scaled(PHASE_MILLIS);
    int people = arena.scaled(PEOPLE);
    return List.of(
        contest(arena, 0, (client, port) -> client.ask("pairs", port, phase))
            .againstBest(
                "write and take from one Ruby client", "rate", JOBS_PER_SECOND, atLeast(1.3)),
        contest(
                arena,
                people,
                (client, port) -> client.ask("read", port, people, arena.scaled(READ_PHASE_MILLIS)))
            .againstBest(
                "read by one field among 100,000, from Ruby",
                "median",
                MILLISECONDS,
                atLeast(100)));
  }

  private static Standings contest(
      Arena arena, int people, BiFunction<Child, Integer, Figures> task) {
    return arena.contest(
        Stream.of(
                new Entrant(LINDEN, Program.java(LindenRinda.class)),
                new Entrant("Rinda", Program.script("ruby", "rinda-server.rb")))
            .map(entrant -> entrant.doing((run, server) -> trial(run, server, people, task)))
            .toList());
  }

  private static Figures trial(
      Run run, Program server, int people, BiFunction<Child, Integer, Figures> task) {
    int port = (int) run.start(server).ask("serve", people).number("port");
    return task.apply(run.startUnprofiled(Program.script("ruby", "rinda-client.rb")), port);
  }
}
