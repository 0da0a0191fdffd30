package dev.linden.internal.follow;

/** Hears what a {@link Follower} does, on its thread. */
public interface Reporter {

  void copied(String copy, long t, long gained);

  /** Trouble has begun or ended. Each is told once. */
  void notice(String message);
}
