package dev.linden.internal.server.board.figure;

import dev.linden.AccessException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** One look and its latest answer. What the last look cost decides where and when the next runs. */
final class Question<T> {

  /** The longest that a live update or a badge waits for a look. */
  private static final long CHEAP = Duration.ofMillis(50).toNanos();

  /** The longest that a person who opens a page waits for one. */
  private static final long MOMENT = Duration.ofMillis(300).toNanos();

  private static final long BRIEF = Duration.ofSeconds(1).toNanos();
  private static final long LONGEST = Duration.ofMinutes(1).toNanos();

  private static final long STALE = Duration.ofSeconds(3).toNanos();

  /** Without a request for so long, its viewers have gone. */
  private static final long ABSENCE = Duration.ofSeconds(10).toNanos();

  /** The pause after a look that is not cheap, as a multiple of what it took. */
  private static final int REST = 4;

  private final Lanes lanes;
  private volatile boolean doubted;
  private @Nullable T value;
  private @Nullable RuntimeException failure;
  private boolean answered;
  private boolean queued;
  private long began = System.nanoTime();
  private long cost;
  private long lastTook = LONGEST;
  private long restsUntil = began - LONGEST;
  private long askedAt = began;

  private record Attempt<T>(
      long began, long took, @Nullable T value, @Nullable RuntimeException failure, boolean cut) {}

  Question(Lanes lanes) {
    this.lanes = lanes;
  }

  /** The next request ends the rest. */
  void doubt() {
    doubted = true;
  }

  synchronized Glance<T> ask(Asker asker, Glances.Look<T> look) {
    askedAt = System.nanoTime();
    if (!queued && !isNewTo(asker)) {
      long patience = asker.waits() ? MOMENT : CHEAP;
      if (cost < patience) {
        doubted = false;
        Attempt<T> attempt = attempt(look, value, patience);
        keep(attempt, !attempt.cut);
        queued = attempt.cut;
      } else {
        queued = doubted || askedAt - restsUntil > 0;
      }
      if (queued) {
        queue(look, cost < BRIEF);
      }
    }
    if (failure != null) {
      throw failure;
    }
    long age = System.nanoTime() - began;
    boolean stale = value != null && !isNewTo(asker) && (asker.waits() || age > STALE);
    return new Glance<>(value, !answered, stale, Duration.ofNanos(age));
  }

  private boolean isNewTo(Asker asker) {
    return answered && began - asker.since() >= 0;
  }

  private void queue(Glances.Look<T> look, boolean brief) {
    (brief ? lanes.brief() : lanes.lengthy()).execute(() -> lookSlowly(look, brief));
  }

  private void lookSlowly(Glances.Look<T> look, boolean brief) {
    T previous;
    synchronized (this) {
      queued = System.nanoTime() - askedAt < ABSENCE;
      if (!queued) {
        return;
      }
      doubted = false;
      previous = value;
    }
    Attempt<T> attempt = attempt(look, previous, brief ? BRIEF : LONGEST);
    synchronized (this) {
      queued = brief && attempt.cut;
      // The end of one viewer's token is no answer for the others.
      if (!(attempt.failure instanceof AccessException refusal) || refusal.isAuthenticated()) {
        keep(attempt, !queued);
      }
      if (queued) {
        queue(look, false);
      }
    }
  }

  /** An attempt that does not stand is kept only while there is nothing better. */
  private void keep(Attempt<T> attempt, boolean stands) {
    failure = attempt.cut ? null : attempt.failure;
    if (attempt.value != null && (stands || !answered)) {
      value = attempt.value;
      began = attempt.began;
    }
    answered |= stands;
    // The lesser of two, so that one stall of the machine does not pass for a large space.
    long usual = stands ? Math.min(attempt.took, lastTook) : attempt.took;
    cost = failure == null ? usual : 0;
    restsUntil = attempt.began + (stands ? attempt.took + REST * usual : 0);
    lastTook = stands ? attempt.took : lastTook;
  }

  private Attempt<T> attempt(Glances.Look<T> look, @Nullable T previous, long nanos) {
    long start = System.nanoTime();
    try (Deadline deadline = new Deadline(lanes.alarms(), nanos)) {
      T found = null;
      RuntimeException thrown = null;
      try {
        found = look.after(previous);
      } catch (RuntimeException e) {
        thrown = e;
      }
      boolean whole = found != null && !(found instanceof Partial part && part.cut());
      return new Attempt<>(
          start, System.nanoTime() - start, found, thrown, deadline.passed() && !whole);
    }
  }
}
