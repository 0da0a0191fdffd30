package dev.linden;

import dev.linden.internal.value.Limits;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A tuple's options. Set them through {@link Tuple}.
 *
 * @param ttl how long it may wait to be taken, from the end of its delay; null for ever. It never
 *     ends a live claim
 * @param ephemeral whether it merely expires even if no known worker could have taken it; otherwise
 *     such a tuple becomes a dead letter
 * @param delay not ready before; default 0
 * @param priority higher is taken first; default 0
 * @param attempts claims before it becomes a dead letter; default 5. With 1 it runs at most once
 * @param backoff the wait after the first failure, default 10 s. It triples each time, up to a day,
 *     with up to a tenth added at random
 * @param lease how long a silent claim lasts; null leaves it to {@link Take#lease}
 * @param timeout the longest claim, extensions included; default 1 h
 */
public record Policy(
    @Nullable Duration ttl,
    boolean ephemeral,
    Duration delay,
    int priority,
    int attempts,
    Duration backoff,
    @Nullable Duration lease,
    Duration timeout) {

  public static final Policy DEFAULT =
      new Policy(
          null, false, Duration.ZERO, 0, 5, Duration.ofSeconds(10), null, Duration.ofHours(1));

  public Policy {
    Limits.positive("ttl", ttl);
    Limits.notNegative("delay", delay);
    Limits.positive("attempts", attempts);
    Limits.notNegative("backoff", backoff);
    Limits.positive("lease", lease);
    Limits.positive("timeout", timeout);
  }

  public Policy ttl(Duration ttl) {
    return new Policy(ttl, ephemeral, delay, priority, attempts, backoff, lease, timeout);
  }

  public Policy ephemeral(boolean ephemeral) {
    return new Policy(ttl, ephemeral, delay, priority, attempts, backoff, lease, timeout);
  }

  public Policy delay(Duration delay) {
    return new Policy(ttl, ephemeral, delay, priority, attempts, backoff, lease, timeout);
  }

  public Policy priority(int priority) {
    return new Policy(ttl, ephemeral, delay, priority, attempts, backoff, lease, timeout);
  }

  public Policy attempts(int attempts) {
    return new Policy(ttl, ephemeral, delay, priority, attempts, backoff, lease, timeout);
  }

  public Policy backoff(Duration backoff) {
    return new Policy(ttl, ephemeral, delay, priority, attempts, backoff, lease, timeout);
  }

  public Policy lease(Duration lease) {
    return new Policy(ttl, ephemeral, delay, priority, attempts, backoff, lease, timeout);
  }

  public Policy timeout(Duration timeout) {
    return new Policy(ttl, ephemeral, delay, priority, attempts, backoff, lease, timeout);
  }
}
