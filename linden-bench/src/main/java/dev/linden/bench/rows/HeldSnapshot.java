package dev.linden.bench.rows;

import static dev.linden.bench.arena.Target.atLeast;
import static dev.linden.bench.arena.Unit.JOBS_PER_SECOND;

import dev.linden.bench.arena.Arena;
import dev.linden.bench.arena.Child;
import dev.linden.bench.arena.Contender;
import dev.linden.bench.arena.Measurement;
import dev.linden.bench.arena.PostgresDatabase;
import dev.linden.bench.arena.Standings;
import dev.linden.bench.peers.Entrant;
import dev.linden.bench.peers.Graphile;
import dev.linden.bench.trial.Figures;
import java.util.List;
import java.util.function.Supplier;

/** Row 5: a steady load while another connection holds a snapshot, beside the same without. */
public final class HeldSnapshot {

  private static final int SECONDS = 180;

  private HeldSnapshot() {}

  public static List<Measurement> steadyLoad(Arena arena) {
    Contender held = steady(Entrant.LINDEN, arena.scaled(SECONDS), true);
    Contender free = steady(Entrant.LINDEN, arena.scaled(SECONDS), false);
    Contender graphileHeld = steady(Graphile.QUEUE_5000, arena.scaled(30), true);
    Contender graphileFree = steady(Graphile.QUEUE_5000, arena.scaled(30), false);
    Standings standings = arena.contest(List.of(held, graphileHeld, free, graphileFree));
    Measurement measurement =
        new Measurement(
            "steady load for 3 minutes under a held snapshot",
            JOBS_PER_SECOND,
            atLeast(0.9),
            standings.side(held.name(), "rate"),
            standings.side(free.name(), "rate"));
    standings
        .side(graphileHeld.name(), "rate")
        .ifPresent(side -> measurement.with("graphileHeld", side.details().values()));
    standings
        .side(graphileFree.name(), "rate")
        .ifPresent(side -> measurement.with("graphileFree", side.details().values()));
    return List.of(measurement);
  }

  private static Contender steady(Entrant entrant, int seconds, boolean held) {
    return new Contender(
        entrant.name() + (held ? ", held snapshot" : ", no snapshot"),
        run -> {
          try (PostgresDatabase database = run.postgres()) {
            Child child = run.start(entrant.program());
            child.ask("open", database.url());
            Supplier<Figures> load = () -> child.ask("steady", seconds);
            Figures figures = held ? database.underSnapshot(load) : load.get();
            child.ask("close");
            return figures;
          }
        },
        true);
  }
}
