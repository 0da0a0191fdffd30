package dev.linden.internal.facts.stream;

import dev.linden.facts.Hash;
import dev.linden.internal.facts.journal.Journal;
import dev.linden.internal.facts.journal.Log;
import dev.linden.internal.thread.Loop;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Publishes the indexes of the streams that this process appends to: at once when that is due, and
 * else when a load has paused or the process ends.
 */
final class Publisher {

  private static final Logger LOG = LoggerFactory.getLogger(Publisher.class);
  private static final long PAUSE = TimeUnit.SECONDS.toNanos(1);

  /** A process that ends publishes these many transactions, which a fresh one is slow to replay. */
  private static final long WORTH_A_HEAD = 100;

  private final Journal journal;

  /** The streams that are heavy, and when each last grew. */
  private final Map<Chain, Long> heavy = new ConcurrentHashMap<>();

  private final Set<Chain> lagging =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  private final Loop loop = new Loop("linden-facts-publisher", this::publishPaused);

  Publisher(Journal journal) {
    this.journal = journal;
  }

  void grew(Chain chain, State state) {
    if (state.isDue()) {
      tryToPublish(chain);
    } else if (state.isHeavy() && heavy.put(chain, System.nanoTime()) == null) {
      loop.nudge();
    } else if (state.t() - state.published() >= WORTH_A_HEAD) {
      lagging.add(chain);
    }
  }

  /** Returns the head. */
  Hash publish(Chain chain) {
    synchronized (chain.pen) {
      heavy.remove(chain);
      lagging.remove(chain);
      State state = chain.current();
      if (state.t() == 0) {
        throw new IllegalStateException("stream " + chain.name + " has no transaction to publish");
      }
      state = state.publish();
      Hash head = chain.content.put(state.head());
      // A rival's head for the same transaction says the same.
      journal.append(Log.heads(chain.name), state.t(), List.of(Format.bytes(head)));
      chain.advance(state);
      return head;
    }
  }

  /** The transactions are committed whatever happens here. */
  private void tryToPublish(Chain chain) {
    try {
      publish(chain);
    } catch (RuntimeException e) {
      LOG.warn("the indexes of stream {} will be published later: {}", chain.name, e.toString());
    }
  }

  private long publishPaused() {
    for (Chain chain : heavy.keySet()) {
      // With the pen, a long transaction is not taken for a pause.
      synchronized (chain.pen) {
        Long grew = heavy.get(chain);
        if (grew != null && System.nanoTime() - grew >= PAUSE) {
          tryToPublish(chain);
        }
      }
    }
    return heavy.isEmpty() ? Loop.UNTIL_NUDGED : PAUSE;
  }

  void close() {
    loop.stop(Duration.ofMinutes(1));
    heavy.keySet().forEach(this::tryToPublish);
    long start = System.nanoTime();
    List.copyOf(lagging).stream()
        .takeWhile(chain -> System.nanoTime() - start < PAUSE)
        .forEach(this::tryToPublish);
  }
}
