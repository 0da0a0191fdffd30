package dev.linden;

/** Is told of steps, one at a time, on a thread of its own. A slow watcher only falls behind. */
@FunctionalInterface
public interface Watcher {

  /**
   * Each tuple's steps come in order. If this throws, the fault is logged and the watch goes on.
   */
  void on(Step step);

  /** Some steps were missed, because the store had forgotten them before the watcher came by. */
  default void gap() {}
}
