package dev.linden.torture.rig;

import org.jspecify.annotations.Nullable;

/** Decides which commits the proxies cut. Thread-safe. */
public final class Scissors {

  /** When a connection is cut. The client cannot tell them apart. */
  public enum Moment {
    /** The server has all of the transaction but the message that commits it. */
    BEFORE,
    /** The server has committed, and its answer is dropped. */
    AFTER,
    /** The client is cut off first, and the commit reaches the server while it is trying again. */
    DURING
  }

  private @Nullable Moment moment;
  private int wanted;
  private int unfinished;

  /** Cuts the next so many commits. */
  public synchronized void arm(Moment moment, int commits) {
    this.moment = moment;
    wanted = commits;
    unfinished = commits;
  }

  public synchronized boolean isDone() {
    return unfinished == 0;
  }

  /** A commit is about to pass. If this says to cut it, {@link #finished} must follow. */
  synchronized @Nullable Moment meetCommit() {
    if (wanted == 0) {
      return null;
    }
    wanted--;
    return moment;
  }

  synchronized void finished() {
    unfinished--;
  }
}
