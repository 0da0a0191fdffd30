package dev.linden.internal.facts.stream;

import dev.linden.facts.FencedException;
import dev.linden.facts.SigningKey;
import dev.linden.internal.facts.journal.Journal;
import dev.linden.internal.facts.transact.Request;
import dev.linden.internal.thread.Threads;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Appends transactions. Those that arrive during a commit go out together in the next. It does not
 * first ask whether the stream has grown: the key {@code (stream, t)} says so, and then it catches
 * up and works the transactions out afresh.
 */
final class Writer {

  private static final long PATIENCE = TimeUnit.MINUTES.toNanos(1);

  private final Journal journal;
  private final Appender appender;
  private final HomeKey homeKey;

  Writer(Journal journal, Appender appender, HomeKey homeKey) {
    this.journal = journal;
    this.appender = appender;
    this.homeKey = homeKey;
  }

  Commit transact(Chain chain, Request request, @Nullable SigningKey key) {
    Submission own = new Submission(request, key);
    chain.submitted.add(own);
    synchronized (chain.pen) {
      while (!own.outcome.isDone()) {
        settleSome(chain);
      }
    }
    return Threads.join(own.outcome);
  }

  private void settleSome(Chain chain) {
    List<Submission> taken = new ArrayList<>(List.of(chain.submitted.remove()));
    try {
      long start = System.nanoTime();
      for (boolean fresh = false; !settle(chain, fresh, taken); fresh = true) {
        if (System.nanoTime() - start > PATIENCE) {
          throw new FencedException(
              "other processes have kept ahead in stream "
                  + chain.name
                  + " for a minute: give this writer a stream of its own");
        }
        while (taken.size() > 1) {
          chain.submitted.addFirst(taken.remove(taken.size() - 1));
        }
      }
    } catch (RuntimeException | Error e) {
      taken.forEach(submission -> submission.outcome.completeExceptionally(e));
    }
  }

  /** Settles the first, and those that can join it; or none, if the stream had grown. */
  private boolean settle(Chain chain, boolean fresh, List<Submission> taken) {
    State state = fresh ? chain.current() : chain.reaching(1);
    Batch batch = new Batch(chain, state, homeKey);
    batch.add(taken.get(0), journal.now());
    for (Submission next = chain.submitted.peek();
        next != null && taken.size() < journal.mostAtOnce() && batch.admits(next);
        next = chain.submitted.peek()) {
      taken.add(chain.submitted.remove());
      batch.add(next, journal.now());
    }
    boolean stands =
        batch.entries.isEmpty()
            ? fresh || chain.current().t() == state.t()
            : appender.append(chain, batch.signed(), batch.state);
    if (stands) {
      batch.answer();
    }
    return stands;
  }
}
