package dev.linden.cli.command;

import dev.linden.Policy;
import java.time.Duration;
import picocli.CommandLine.Option;

/** A tuple's options, as flags. */
final class TupleOptions {

  private Policy policy = Policy.DEFAULT;

  Policy policy() {
    return policy;
  }

  @Option(
      names = "--ttl",
      paramLabel = "D",
      description = "How long it may wait to be taken. Default: for ever.")
  void ttl(Duration ttl) {
    policy = policy.ttl(ttl);
  }

  @Option(
      names = "--ephemeral",
      description = "After its ttl it just expires, even if no worker could have taken it.")
  void ephemeral(boolean ephemeral) {
    policy = policy.ephemeral(ephemeral);
  }

  @Option(names = "--delay", paramLabel = "D", description = "Not ready before.")
  void delay(Duration delay) {
    policy = policy.delay(delay);
  }

  @Option(
      names = "--priority",
      paramLabel = "N",
      description = "Higher is taken first. Default: 0.")
  void priority(int priority) {
    policy = policy.priority(priority);
  }

  @Option(
      names = "--attempts",
      paramLabel = "N",
      description = "Claims before it is a dead letter. Default: 5.")
  void attempts(int attempts) {
    policy = policy.attempts(attempts);
  }

  @Option(
      names = "--backoff",
      paramLabel = "D",
      description = "The wait after a failure, tripled each time. Default: 10s.")
  void backoff(Duration backoff) {
    policy = policy.backoff(backoff);
  }

  @Option(names = "--lease", paramLabel = "D", description = "How long a silent claim lasts.")
  void lease(Duration lease) {
    policy = policy.lease(lease);
  }

  @Option(names = "--timeout", paramLabel = "D", description = "The longest run. Default: 1h.")
  void timeout(Duration timeout) {
    policy = policy.timeout(timeout);
  }
}
