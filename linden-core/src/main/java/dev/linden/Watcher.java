package dev.linden;

/** Is told of steps, one at a time, on a thread of its own. A slow watcher only falls behind. */
@FunctionalInterface
public interface Watcher {

  /**
   * Each tuple's steps come in order. If this throws, the fault is logged and the watch goes on.
   */
  void on(Step step);

  /**
   * The same, for a watcher that means to {@linkplain Space#watch(Template, String, Watcher)
   * resume}. After a bookmark no step is skipped, and none is told again unless it lay among tens
   * of thousands that the watch was behind by.
   *
   * @param bookmark the place after this step
   */
  default void on(Step step, String bookmark) {
    on(step);
  }

  /** Every step up to this bookmark has been told: at the start, and as the watch moves on. */
  default void passed(String bookmark) {}

  /** Some steps were missed, because the store had forgotten them before the watcher came by. */
  default void gap() {}

  /**
   * The watch is over, because its server no longer accepts the token. By default that is logged.
   */
  default void refused(AccessException refusal) {
    throw refusal;
  }
}
