package dev.linden.internal.facts.source;

import org.jspecify.annotations.Nullable;

/**
 * Lets a source that computes for long between two datoms be stopped by the query that reads it.
 */
public final class Pulse {

  private static final ThreadLocal<@Nullable Runnable> LISTENER = new ThreadLocal<>();

  private Pulse() {}

  /**
   * Does some work, and meanwhile tells a listener of this thread's beats. It throws to stop them.
   */
  public static void heard(Runnable listener, Runnable work) {
    Runnable outer = LISTENER.get();
    LISTENER.set(listener);
    try {
      work.run();
    } finally {
      LISTENER.set(outer);
    }
  }

  public static void beat() {
    Runnable listener = LISTENER.get();
    if (listener != null) {
      listener.run();
    }
  }
}
