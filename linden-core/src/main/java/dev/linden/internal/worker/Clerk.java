package dev.linden.internal.worker;

import dev.linden.AccessException;
import dev.linden.Settlement;
import dev.linden.Space;
import dev.linden.State;
import dev.linden.StoreException;
import dev.linden.internal.thread.Outage;
import dev.linden.internal.thread.Threads;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Records how jobs ended. Those that end during one call to the space go together in the next, so
 * no handler's thread waits for a commit.
 */
final class Clerk {

  private static final int MOST_UNRECORDED = 8192;
  private static final int MOST_BYTES = 8 << 20;
  private static final Logger LOG = LoggerFactory.getLogger(Clerk.class);

  private final Space space;
  private final Settings settings;
  private final Outage outage;
  private List<Attempt> ended = new ArrayList<>();
  private long bytes;
  private volatile boolean full;
  private volatile boolean hurried;
  private volatile @Nullable Thread thread;
  private boolean finished;

  /** Whether the batch under way has been sent more than once. Touched only on the thread. */
  private boolean repeated;

  Clerk(Space space, Settings settings) {
    this.space = space;
    this.settings = settings;
    this.outage = new Outage("recording the work of " + settings.name());
  }

  synchronized void record(Attempt attempt) {
    ended.add(attempt);
    bytes += attempt.bytes();
    full = ended.size() >= MOST_UNRECORDED || bytes > MOST_BYTES;
    if (ended.size() == 1) {
      notifyAll();
    }
  }

  /** Holds a handler's thread back while too much is unrecorded. */
  void awaitRoom() {
    while (full && !hurried) {
      Threads.pause(TimeUnit.MILLISECONDS.toNanos(1));
    }
  }

  /** No more will come. */
  synchronized void finish() {
    finished = true;
    notifyAll();
  }

  /** From now on, does not wait out a store that fails. */
  void hurry() {
    hurried = true;
  }

  boolean isOwnThread() {
    return Thread.currentThread().equals(thread);
  }

  /** Returns once it has finished. */
  void run() {
    thread = Thread.currentThread();
    for (List<Attempt> batch = next(); !batch.isEmpty(); batch = next()) {
      repeated = false;
      List<Settlement.Result> results = settle(batch.stream().map(Attempt::settlement).toList());
      if (results.isEmpty()) {
        batch.forEach(Attempt::forsake);
      }
      for (int i = 0; i < results.size(); i++) {
        report(batch.get(i), results.get(i));
      }
    }
  }

  private synchronized List<Attempt> next() {
    while (ended.isEmpty() && !finished) {
      try {
        wait();
      } catch (InterruptedException e) {
        LOG.debug("the clerk goes on, or finished work would be done again", e);
      }
    }
    List<Attempt> batch = ended;
    ended = new ArrayList<>();
    bytes = 0;
    full = false;
    return batch;
  }

  /** Repeating a settlement is harmless. Empty if it had to give up. */
  private List<Settlement.Result> settle(List<Settlement> settlements) {
    while (true) {
      try {
        List<Settlement.Result> results = space.settleEach(settlements);
        outage.succeeded();
        return results;
      } catch (RuntimeException e) {
        if (e instanceof AccessException refusal && refusal.isAuthenticated()) {
          return settleApart(settlements, refusal);
        } else if (hurried || !(e instanceof StoreException)) {
          LOG.error(
              "{} could not record how {} of its jobs ended, so they will run again: {}",
              settings.name(),
              settlements.size(),
              e.getMessage());
          return List.of();
        }
        repeated = true;
        Threads.pause(outage.failed(e));
      }
    }
  }

  /** A job that puts what its token may not is a dead letter, and the others are unharmed. */
  private List<Settlement.Result> settleApart(List<Settlement> refused, AccessException refusal) {
    if (refused.size() == 1) {
      return refused.get(0) instanceof Settlement.Done done
          ? settle(
              List.of(new Settlement.Fail(done.receipts().get(0), "" + refusal.getMessage(), true)))
          : List.of();
    }
    List<Settlement.Result> results = new ArrayList<>();
    refused.forEach(settlement -> results.addAll(settle(List.of(settlement))));
    return results.size() == refused.size() ? results : List.of();
  }

  private void report(Attempt attempt, Settlement.Result settled) {
    try {
      if (settled == Settlement.Result.LOST
          && (repeated || attempt.isEnlisted())
          && space.find(attempt.id()).isEmpty()) {
        LOG.warn(
            "{} cannot tell whether its outcome for {} was recorded: the tuple has ended, and is forgotten",
            settings.name(),
            attempt.id());
        return;
      }
      Settlement.Result result =
          settled == Settlement.Result.LOST && wasCommitted(attempt)
              ? Settlement.Result.DONE
              : settled;
      if (result == Settlement.Result.LOST) {
        LOG.warn(
            "{} lost its claim on {}, so the outcome was not recorded",
            settings.name(),
            attempt.id());
      }
      if (settings.listener() != null) {
        settings.listener().accept(attempt.entry(), result);
      }
    } catch (RuntimeException | Error e) {
      LOG.error("{} could not report the outcome of {}", settings.name(), attempt.id(), e);
    }
  }

  private boolean wasCommitted(Attempt attempt) {
    return attempt.isEnlisted()
        && space
            .find(attempt.id())
            .filter(
                entry ->
                    entry.state() == State.DONE && entry.attempt() == attempt.entry().attempt())
            .isPresent();
  }
}
