package dev.linden.internal.write;

import dev.linden.StoreException;
import dev.linden.internal.life.Item;
import dev.linden.internal.store.Lane;
import dev.linden.internal.store.LogEntry;
import dev.linden.internal.store.Outcome;
import dev.linden.internal.store.StepKey;
import dev.linden.internal.store.StepRow;
import dev.linden.internal.store.Store;
import dev.linden.internal.store.Unit;
import dev.linden.internal.thread.Outage;
import dev.linden.internal.thread.Threads;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Sends writes to the store on the caller's thread, and sees each through to a known outcome. It
 * rides out a short outage, and finds out whether a commit that broke off took place. Thread-safe.
 */
public final class Appender {

  /** The feed leaves out a node's own writes, so the node hears of them here. */
  public interface Witness {
    /** Called before sending. The result is then given the tuples that were written. */
    Consumer<List<Item>> expect();

    /** Is told of the writes, won or not, after that. */
    default void settled(List<Write> writes) {}

    /** Something may have been written that the witness will never be given. */
    void doubt();
  }

  private static final int LEAST_BUNDLE = 8;

  /** After a conflict others are likely, and each would waste a whole bundle. */
  private static final long WARY = TimeUnit.MILLISECONDS.toNanos(250);

  private final Store store;
  private final Witness witness;
  private final Outage outage = new Outage("writing to the space");

  private volatile long conflictAt = System.nanoTime() - WARY;

  public Appender(Store store, Witness witness) {
    this.store = store;
    this.witness = witness;
  }

  /** Sets each write's outcome, or its failure. */
  public void append(List<Write> writes, Lane lane) {
    if (writes.isEmpty()) {
      return;
    }
    Consumer<List<Item>> written = witness.expect();
    List<Write> open = new ArrayList<>(writes);
    long start = System.nanoTime();
    for (boolean first = true; !open.isEmpty(); first = false) {
      try {
        if (!(first && lane == Lane.MAIN && sendBundled(open))) {
          send(open, lane);
        }
        outage.succeeded();
      } catch (RuntimeException e) {
        if (Outage.isPassing(e) && System.nanoTime() - start < Outage.PATIENCE) {
          Threads.pause(outage.failed(e));
        } else {
          giveUp(open, e);
        }
      }
    }
    List<Item> items = new ArrayList<>(writes.size());
    writes.forEach(write -> write.addWon(items));
    written.accept(items);
    witness.settled(writes);
  }

  /** Returns whether that has settled them all. */
  private boolean sendBundled(List<Write> open) {
    Unit bundle =
        open.size() < LEAST_BUNDLE || System.nanoTime() - conflictAt < WARY
            ? null
            : Bundle.of(open);
    Outcome outcome = bundle == null ? null : store.append(List.of(bundle), Lane.MAIN).get(0);
    if (outcome != Outcome.WON && outcome != Outcome.BUSY && outcome != Outcome.UNKNOWN) {
      return false;
    }
    open.forEach(write -> write.outcome = outcome);
    if (outcome == Outcome.UNKNOWN) {
      throw broke();
    }
    open.clear();
    return true;
  }

  /** One try. Leaves in {@code open} the writes that have to be sent again. */
  private void send(List<Write> open, Lane lane) {
    List<Outcome> outcomes = store.append(open.stream().map(Write::unit).toList(), lane);
    if (outcomes.contains(Outcome.CONFLICT)) {
      conflictAt = System.nanoTime();
    }
    List<Write> doubted = new ArrayList<>();
    List<Outcome> answers = new ArrayList<>();
    for (int i = 0; i < open.size(); i++) {
      Write write = open.get(i);
      if (write.outcome != Outcome.UNKNOWN || outcomes.get(i) == Outcome.WON) {
        write.outcome = outcomes.get(i);
      } else if (outcomes.get(i) != Outcome.BUSY && outcomes.get(i) != Outcome.UNKNOWN) {
        doubted.add(write);
        answers.add(outcomes.get(i));
      }
    }
    try {
      for (int i = 0; i < doubted.size(); i++) {
        doubted.get(i).outcome = isStored(doubted.get(i)) ? Outcome.WON : answers.get(i);
      }
    } finally {
      open.removeIf(
          write ->
              write.outcome != Outcome.UNKNOWN
                  && !(write.outcome == Outcome.STALE_SLOT && write.redirect(store.slot())));
    }
    if (open.stream().anyMatch(write -> write.outcome == Outcome.UNKNOWN)) {
      throw broke();
    }
  }

  private static StoreException broke() {
    return StoreException.passing("the connection broke during a commit", null);
  }

  /** Ids and tokens are made by the writer, so a unit can tell its own rows from a rival's. */
  private boolean isStored(Write write) {
    Unit unit = write.unit;
    if (write.carries()) {
      // A rival's carry from the same step wrote the same rows, and counts as well.
      StepRow moved = unit.steps().get(0);
      return store.steps(List.of(new StepKey(moved.tuple(), moved.number() - 1))).stream()
          .anyMatch(copy -> copy.slot() > moved.slot());
    } else if (!unit.tuples().isEmpty()) {
      return !store.find(List.of(unit.tuples().get(0).id())).rows().isEmpty();
    } else if (!unit.steps().isEmpty()) {
      StepRow step = unit.steps().get(unit.steps().size() - 1);
      return store.steps(List.of(step.key())).stream()
          .anyMatch(stored -> stored.inSlot(step.slot()).equals(step));
    }
    LogEntry entry = unit.entries().get(0);
    return store.log(entry.name(), entry.number(), 1).contains(entry);
  }

  private void giveUp(List<Write> open, RuntimeException cause) {
    RuntimeException doubt =
        StoreException.passing(
            "the write may or may not have been committed: " + cause.getMessage(), cause);
    open.forEach(write -> write.failure = write.outcome == Outcome.UNKNOWN ? doubt : cause);
    if (open.stream().anyMatch(write -> write.outcome == Outcome.UNKNOWN)) {
      witness.doubt();
    }
    open.clear();
  }
}
