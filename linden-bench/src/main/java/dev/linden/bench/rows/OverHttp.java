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
import dev.linden.bench.arena.Standings;
import dev.linden.bench.peers.Entrant;
import dev.linden.bench.trial.Batches;
import dev.linden.bench.trial.Figures;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Row 11: the same takes and dones, through a server in another process and with none. */
public final class OverHttp {
  private static final String REMOTE = Contender.LINDEN + " over HTTP";
  private static final String LOCAL = Contender.LINDEN + " in process";
  private static final int JOBS = 200_000;
  private static final Program PROGRAM = Program.java(Batches.class);

  private OverHttp() {}

  public static List<Measurement> takeAndDone(Arena arena) {
    int count = arena.scaled(JOBS);
    Standings standings =
        arena.contest(
            List.of(
                new Contender(REMOTE, run -> remote(run, count)),
                new Contender(LOCAL, run -> local(run, count))));
    Stream<Measurement> rates =
        Stream.of("cold", "warm")
            .map(
                figure ->
                    new Measurement(
                        "take and done over HTTP, in batches of 100, " + figure,
                        JOBS_PER_SECOND,
                        atLeast(0.4),
                        standings.side(REMOTE, figure),
                        standings.side(LOCAL, figure)));
    return Stream.concat(rates, WaitingTakers.put(arena).stream()).toList();
  }

  private static Figures remote(Run run, int count) {
    Child server = run.start(PROGRAM);
    Child taker = run.start(PROGRAM);
    return twice(
        run,
        count,
        database -> {
          Figures served = server.ask("serve", database.url(), "take:kind=noop");
          Figures drained = taker.ask("drain", served.text("url"), served.text("token"), count);
          server.ask("stop");
          return drained;
        });
  }

  private static Figures local(Run run, int count) {
    Child taker = run.start(PROGRAM);
    return twice(run, count, database -> taker.ask("drain", database.url(), "", count));
  }

  private static Figures twice(Run run, int count, Function<Database, Figures> drain) {
    Child putter = run.start(Entrant.LINDEN.program());
    return Drains.coldThenWarm(
        count,
        () -> {
          try (Database database = run.postgres()) {
            putter.askAt(database, "put", count);
            return drain.apply(database).number("rate");
          }
        });
  }
}
