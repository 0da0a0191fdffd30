package dev.linden.torture.node;

import dev.linden.Entry;
import dev.linden.Job;
import dev.linden.Settlement;
import dev.linden.Space;
import dev.linden.Worker;
import dev.linden.torture.history.Found;
import dev.linden.torture.history.Held;
import dev.linden.torture.history.Item;
import dev.linden.torture.history.Kind;
import dev.linden.torture.history.Outcome;
import dev.linden.torture.history.Query;
import dev.linden.torture.history.Verb;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;

/** A worker, whose jobs are recorded as a take and a settlement. */
final class Jobs {

  private static final int THREADS = 8;

  private final Recorder recorder;
  private final Dice dice;
  private final BooleanSupplier draining;
  private final Books books;
  private final Map<Entry, Recorder.Pending> unsettled = new ConcurrentHashMap<>();

  /** A worker claims ahead, so all that is known of a job's take is that it came after this. */
  private final long startedAt;

  Jobs(Recorder recorder, Dice dice, Books books, BooleanSupplier draining) {
    this.recorder = recorder;
    this.dice = dice;
    this.draining = draining;
    this.startedAt = recorder.now();
    this.books = books;
  }

  Worker start(Space space, String name) {
    return space
        .worker(name)
        .threads(THREADS)
        .on(Kind.JOB.template(), job -> handle(Kind.JOB, job))
        .on(Kind.BULK.template(), job -> handle(Kind.BULK, job))
        .onSettled(this::settled)
        .start();
  }

  private void handle(Kind kind, Job job) {
    Recorder.Pending take = recorder.searching(Verb.TAKE, new Query(kind, null, 1), startedAt);
    take.found(List.of(Found.of(job.entry())));
    List<Held> claim = List.of(new Held(Item.nameOf(job), take.id()));
    int roll = dice.below(100);
    if (roll < 4) {
      job.fail("as the dice say");
      unsettled.put(job.entry(), recorder.writing(Verb.FAIL, claim, List.of(), false));
    } else if (roll < 8) {
      job.release(Duration.ZERO);
      unsettled.put(job.entry(), recorder.writing(Verb.RELEASE, claim, List.of(), false));
    } else {
      List<Item> puts = draining.getAsBoolean() ? List.of() : dice.products();
      Item.tuples(puts).forEach(job::put);
      // Seldom, since a worker with slow jobs claims little ahead.
      if (roll < 9) {
        completeInTransaction(job, recorder.writing(Verb.DONE, claim, puts, true));
      } else {
        unsettled.put(job.entry(), recorder.writing(Verb.DONE, claim, puts, false));
      }
    }
  }

  private void completeInTransaction(Job job, Recorder.Pending done) {
    boolean committed =
        books.transact(
            done,
            connection -> {
              job.doneIn(connection);
              return List.of();
            });
    if (!committed) {
      job.fail("its transaction did not commit");
    }
  }

  private void settled(Entry entry, Settlement.Result result) {
    Recorder.Pending settlement = unsettled.remove(entry);
    if (settlement != null) {
      settlement.answer(result == Settlement.Result.LOST ? Outcome.REFUSED : Outcome.OK);
    }
  }
}
