package dev.linden.internal.facts.live;

import dev.linden.StoreException;
import dev.linden.Watch;
import dev.linden.internal.facts.stream.Chains;
import dev.linden.internal.thread.Loop;
import dev.linden.internal.thread.Outage;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The one thread that looks for news of all the streams of a home, and then runs every follower. It
 * looks only while there are followers.
 */
public final class Lookout {

  private static final Logger LOG = LoggerFactory.getLogger(Lookout.class);

  private final class Follower implements Watch {
    private final Consumer<BooleanSupplier> round;
    private long version = -1;

    Follower(Consumer<BooleanSupplier> round) {
      this.round = round;
    }

    void catchUp(long latest) {
      try {
        if (version != latest) {
          round.accept(() -> followers.contains(this));
        }
      } catch (RuntimeException | Error e) {
        if (e instanceof StoreException failure && failure.isPassing()) {
          throw failure;
        } else if (followers.contains(this)) {
          LOG.error("a watch of facts failed, and will run again when they change", e);
        }
      }
      version = latest;
    }

    @Override
    public void close() {
      followers.remove(this);
    }
  }

  private final Chains chains;
  private final Duration interval;
  private final Set<Follower> followers = ConcurrentHashMap.newKeySet();
  private final Outage outage = new Outage("watching facts");
  private final Loop loop = new Loop("linden-facts", this::look);

  public Lookout(Chains chains, Duration interval) {
    this.chains = chains;
    this.interval = interval;
  }

  /** Runs a round soon, and again whenever streams have grown. It can ask if it is still wanted. */
  public Watch follow(Consumer<BooleanSupplier> round) {
    Follower follower = new Follower(round);
    followers.add(follower);
    loop.nudge();
    return follower;
  }

  /** This process has appended. */
  public void nudge() {
    if (!followers.isEmpty()) {
      loop.nudge();
    }
  }

  private long look() {
    if (followers.isEmpty()) {
      return Loop.UNTIL_NUDGED;
    }
    try {
      long version = chains.hear();
      followers.forEach(follower -> follower.catchUp(version));
      outage.succeeded();
      return interval.toNanos();
    } catch (RuntimeException e) {
      return followers.isEmpty() ? Loop.UNTIL_NUDGED : outage.failed(e);
    }
  }

  public void close() {
    followers.clear();
    loop.stop(Duration.ofMillis(250));
  }
}
