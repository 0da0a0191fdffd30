package dev.linden;

/** Keeps a worker known to the space, by heartbeats. */
public interface Announcement extends AutoCloseable {

  /** The worker is gone, and no tuple waits for it any longer. */
  @Override
  void close();
}
