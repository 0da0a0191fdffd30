package dev.linden.bench.rows;

import static dev.linden.bench.arena.Target.atLeast;
import static dev.linden.bench.arena.Unit.JOBS_PER_SECOND;

import dev.linden.bench.arena.Arena;
import dev.linden.bench.arena.Child;
import dev.linden.bench.arena.Contender;
import dev.linden.bench.arena.Database;
import dev.linden.bench.arena.Measurement;
import dev.linden.bench.arena.Program;
import dev.linden.bench.arena.Run;
import dev.linden.bench.arena.Side;
import dev.linden.bench.peers.Entrant;
import dev.linden.bench.trial.Batches;
import dev.linden.bench.trial.Figures;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Row 11: the same takes and dones, by turns through a server in another process and with none. The
 * processes last, as a server does: their first turn is the cold one, and their last three are
 * warm. In the second, compiling still takes half of the processor time.
 */
public final class OverHttp {

  private static final String REMOTE = Contender.LINDEN + " over HTTP";
  private static final String LOCAL = Contender.LINDEN + " in process";
  private static final int JOBS = 300_000;
  private static final int TURNS = 5;
  private static final Program PROGRAM = Program.java(Batches.class);

  private OverHttp() {}

  public static List<Measurement> takeAndDone(Arena arena) {
    Stream<Measurement> rates =
        arena.once(REMOTE, run -> turns(run, arena.scaled(JOBS))).stream()
            .flatMap(turns -> Stream.of(rate("cold", turns, 0, 1), rate("warm", turns, 2, TURNS)));
    return Stream.concat(rates, WaitingTakers.put(arena).stream()).toList();
  }

  private static Measurement rate(String which, Figures turns, int from, int to) {
    return new Measurement(
        "take and done over HTTP, in batches of 100, " + which,
        JOBS_PER_SECOND,
        atLeast(0.4),
        Side.of(REMOTE, turns.numbers("remote").subList(from, to)),
        Side.of(LOCAL, turns.numbers("local").subList(from, to)));
  }

  private static Figures turns(Run run, int count) {
    Child server = run.start(PROGRAM);
    Child client = run.start(PROGRAM);
    Child node = run.start(PROGRAM);
    Child putter = run.start(Entrant.LINDEN.program());
    List<Double> remote = new ArrayList<>();
    List<Double> local = new ArrayList<>();
    for (int turn = 0; turn < TURNS; turn++) {
      try (Database database = run.postgres()) {
        putter.askAt(database, "put", count);
        Figures served = server.ask("serve", database.url(), "take:kind=noop");
        remote.add(
            client.ask("drain", served.text("url"), served.text("token"), count).number("rate"));
        server.ask("stop");
      }
      try (Database database = run.postgres()) {
        putter.askAt(database, "put", count);
        local.add(node.ask("drain", database.url(), "", count).number("rate"));
      }
    }
    return Figures.of("remote", remote).with("local", local);
  }
}
