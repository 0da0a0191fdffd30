package dev.linden.torture;

import dev.linden.Entry;
import dev.linden.Filter;
import dev.linden.Match;
import dev.linden.Space;
import dev.linden.State;
import dev.linden.Template;
import dev.linden.torture.check.Checker;
import dev.linden.torture.fault.Hazard;
import dev.linden.torture.history.History;
import dev.linden.torture.history.Item;
import dev.linden.torture.history.Note;
import dev.linden.torture.history.Relay;
import dev.linden.torture.node.Books;
import dev.linden.torture.node.Status;
import dev.linden.torture.rig.Rig;
import dev.linden.torture.rig.Setup;
import java.io.PrintStream;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;

/** One run on one database: work under faults, a drain, and a census of what is left. */
final class Run {

  private static final Filter UNFINISHED =
      Filter.of(Template.of("name", Match.any()))
          .in(State.READY, State.DELAYED, State.CLAIMED, State.DEAD);

  /** How long the backlog may stay as large as it was, with no fault under way. */
  private static final Duration STALL = Duration.ofSeconds(30);

  private static final int MOST_EXPLAINED = 20;

  private Run() {}

  /** Writes its journals and logs to an empty folder. */
  static Summary of(Plan plan, Path folder, PrintStream out) throws Exception {
    Map<Hazard, String> leftOut;
    long began = System.nanoTime();
    int slots;
    try (Rig rig =
            new Rig(plan.brand(), folder, plan.seed(), plan.hazards().contains(Hazard.FULL_DISK));
        Witness witness = new Witness(rig.space(), rig.journal())) {
      Nemesis nemesis = new Nemesis(rig, plan, out);
      leftOut = nemesis.leftOut();
      for (int i = 0; i < plan.nodes(); i++) {
        rig.fleet().add(Setup.plain(rig.database()));
      }
      rig.fleet().await(Status.Phase.WORKING);
      nemesis.run();
      rig.fleet().drain();
      awaitDrained(rig.space());
      rig.fleet().stop();
      witness.catchUp();
      takeCensus(rig);
      slots = rig.space().ring().oldestSlot();
    }
    Duration took = Duration.ofNanos(System.nanoTime() - began);
    History history = History.read(folder);
    return new Summary(plan, took, slots, leftOut, history, Checker.check(history));
  }

  private static void awaitDrained(Space space) throws InterruptedException {
    long least = Long.MAX_VALUE;
    long shrankAt = System.nanoTime();
    while (least > 0 && System.nanoTime() - shrankAt < STALL.toNanos()) {
      Thread.sleep(200);
      long unfinished = space.count(UNFINISHED) + Relay.underWay(space);
      if (unfinished < least) {
        least = unfinished;
        shrankAt = System.nanoTime();
      }
    }
  }

  private static void takeCensus(Rig rig) throws SQLException {
    int seen = 0;
    for (Entry entry : rig.space().list(UNFINISHED).toList()) {
      String why =
          entry.state() + (seen++ < MOST_EXPLAINED ? " " + rig.space().why(entry.id()) : "");
      rig.journal().write(new Note.Leftover(Item.nameOf(entry), why));
    }
    Relay.traces(rig.space()).forEach(rig.journal()::write);
    Books.read(rig.database().url(), rig.journal()::write);
  }
}
