package dev.linden.internal.pattern;

import dev.linden.CallFailedException;
import dev.linden.Entry;
import dev.linden.Filter;
import dev.linden.Match;
import dev.linden.Space;
import dev.linden.State;
import dev.linden.Template;
import dev.linden.Tuple;
import dev.linden.internal.value.Limits;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;

/**
 * A request and its reply, tied by a random correlator: the request's {@code replyTo} tag, and the
 * reply's {@code inReplyTo}. Both are ephemeral, so that they go even if the caller dies.
 */
public final class Calls {

  private static final String REPLY_TO = "replyTo";
  private static final String IN_REPLY_TO = "inReplyTo";

  /** How often a caller looks whether its request can still be answered. */
  private static final long LOOK = TimeUnit.MILLISECONDS.toNanos(250);

  private Calls() {}

  /** Where a token may be refused the reply, that must come to light before the request is put. */
  public static Optional<Entry> callWithinGrants(Space space, Tuple request, Duration wait) {
    space.consume(Template.of(IN_REPLY_TO, UUID.randomUUID().toString()), Duration.ZERO);
    return call(space, request, wait);
  }

  public static Optional<Entry> call(Space space, Tuple request, Duration wait) {
    Limits.positive("the wait of a call", wait);
    String correlator = UUID.randomUUID().toString();
    Template reply = Template.of(IN_REPLY_TO, correlator);
    if (request.policy().key() != null) {
      throw new IllegalArgumentException(
          "the request of a call cannot have a key: a duplicate would get no reply");
    }
    long start = System.nanoTime();
    UUID id = space.put(request.with(REPLY_TO, correlator).ttl(wait).ephemeral());
    try {
      for (long left = wait.toNanos();
          left > 0;
          left = wait.toNanos() - (System.nanoTime() - start)) {
        Optional<Entry> answer = space.consume(reply, Duration.ofNanos(Math.min(left, LOOK)));
        if (answer.isPresent()) {
          return answer;
        }
        Entry asked = space.find(id).orElse(null);
        if (asked != null
            && Set.of(State.DEAD, State.DONE, State.CANCELLED).contains(asked.state())
            && !hasCome(space, reply)) {
          throw failed(asked);
        }
      }
    } catch (CallFailedException | CancellationException e) {
      space.cancel(id);
      space.cancel(Filter.of(reply));
      throw e;
    }
    // Once the request is cancelled no reply can come, but one may have come just now.
    space.cancel(id);
    Optional<Entry> last = space.consume(reply, Duration.ZERO);
    space.cancel(Filter.of(reply));
    return last;
  }

  /** Whether there is a reply: one that has just come, or that a delay or a limit holds back. */
  private static boolean hasCome(Space space, Template reply) {
    return space.count(Filter.of(reply).in(State.READY, State.DELAYED)) > 0;
  }

  private static CallFailedException failed(Entry request) {
    return new CallFailedException(
        "the request "
            + request.id()
            + " is "
            + request.state()
            + " with no reply"
            + (request.error() == null ? "" : ": " + request.error()));
  }

  public static boolean isRequest(Tuple tuple) {
    return tuple.tag(REPLY_TO) != null && tuple.policy().ephemeral();
  }

  /** Whether a template picks only the replies to one request. */
  public static boolean isForOneReply(Template template) {
    Match correlator = template.tags().get(IN_REPLY_TO);
    return correlator != null && correlator.operators().containsKey("$eq");
  }

  public static Tuple reply(Tuple request, Tuple reply) {
    Object correlator = request.tag(REPLY_TO);
    if (correlator == null) {
      throw new IllegalArgumentException(
          "this is no request of a call: it has no " + REPLY_TO + " tag");
    }
    Duration ttl = reply.policy().ttl() != null ? reply.policy().ttl() : request.policy().ttl();
    Tuple answer = reply.with(IN_REPLY_TO, correlator).ephemeral();
    return ttl == null ? answer : answer.ttl(ttl);
  }
}
