package dev.linden.cli.work;

import dev.linden.Entry;
import dev.linden.Filter;
import dev.linden.Space;
import dev.linden.State;
import dev.linden.StoreException;
import dev.linden.Template;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Finds out when no match is left to work on, here or on any other node. */
final class Drain {

  private static final long LONGEST_PAUSE = TimeUnit.MILLISECONDS.toNanos(500);

  private final Space space;
  private final Filter open;
  private final Filter dead;
  private final long deadAtStart;
  private final long start = System.nanoTime();
  private long nextLook = start;

  Drain(Space space, Template template) {
    this.space = space;
    this.open = Filter.of(template).in(State.READY, State.DELAYED, State.CLAIMED);
    this.dead = Filter.of(template).in(State.DEAD);
    this.deadAtStart = space.count(dead);
  }

  /** May be asked often: it looks at the store more seldom as the run grows longer. */
  boolean isOver() {
    if (System.nanoTime() - nextLook < 0) {
      return false;
    }
    try (Stream<Entry> left = space.list(open)) {
      return left.findAny().isEmpty();
    } catch (StoreException e) {
      if (e.isPassing()) {
        return false;
      }
      throw e;
    } finally {
      long now = System.nanoTime();
      nextLook = now + Math.min(LONGEST_PAUSE, (now - start) / 10);
    }
  }

  /** How many more matches are dead letters than at the start. */
  long died() {
    return space.count(dead) - deadAtStart;
  }
}
