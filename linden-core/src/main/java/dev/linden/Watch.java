package dev.linden;

/** A running {@link Watcher}. */
public interface Watch extends AutoCloseable {

  /** Stops it. A step that is being delivered is the last. */
  @Override
  void close();
}
