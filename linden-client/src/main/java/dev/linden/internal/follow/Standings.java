package dev.linden.internal.follow;

import dev.linden.StoreException;
import dev.linden.internal.desk.Following;
import dev.linden.internal.desk.Following.State;
import dev.linden.internal.desk.Ledger;
import dev.linden.internal.value.Text;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * How each stream of one origin stands, as it is told to the operator and to the {@link Ledger}.
 * Thread-safe.
 */
final class Standings {
  private static final int LONGEST_PROBLEM = 1_000;

  private final Origin origin;
  private final Ledger ledger;
  private final Reporter reporter;

  /** By the name at the origin. */
  private final Map<String, Following> streams = new TreeMap<>();

  /** The last problem of each stream that the operator has been told of. */
  private final Map<String, String> told = new HashMap<>();

  private @Nullable String outage;

  /** It takes up what an earlier follower of the same origin had recorded. */
  Standings(Origin origin, Ledger ledger, Reporter reporter) {
    this.origin = origin;
    this.ledger = ledger;
    this.reporter = reporter;
    ledger
        .read()
        .forEach(
            (copy, was) -> {
              if (was.origin().equals(origin.url())
                  && copy.equals(origin.prefix() + was.stream())
                  && origin.isWanted(was.stream())) {
                streams.put(was.stream(), was);
              }
            });
  }

  synchronized Set<String> names() {
    return Set.copyOf(streams.keySet());
  }

  synchronized Map<String, Following> troubled() {
    Map<String, Following> troubled = new TreeMap<>(streams);
    troubled.values().removeIf(following -> following.problem() == null);
    return troubled;
  }

  synchronized void set(String stream, State state, @Nullable String problem) {
    Following now = following(stream, state, problem);
    streams.put(stream, now);
    String copy = origin.prefix() + stream;
    if (problem != null && !problem.equals(told.put(stream, problem))) {
      reporter.notice("%s from %s is %s: %s".formatted(copy, origin.url(), state, now.problem()));
    } else if (problem == null && told.remove(stream) != null) {
      reporter.notice("%s from %s is followed again".formatted(copy, origin.url()));
    }
  }

  private Following following(String stream, State state, @Nullable String problem) {
    String brief = problem == null ? null : Text.clean(Text.cut(problem, LONGEST_PROBLEM));
    return new Following(origin.url(), stream, state, brief);
  }

  /** Nothing can be had from the origin. */
  synchronized void cutOff(String problem) {
    if (!problem.equals(outage)) {
      reporter.notice("following " + origin.url() + " has to wait: " + problem);
    }
    outage = problem;
    setAll(State.WAITING, problem);
  }

  synchronized void reached() {
    if (outage != null) {
      reporter.notice("following " + origin.url() + " goes on");
    }
    outage = null;
  }

  synchronized void stop() {
    setAll(State.STOPPED, null);
    try {
      record();
    } catch (StoreException e) {
      reporter.notice("the end of following could not be recorded: " + e.getMessage());
    }
  }

  /** A refusal stands until the origin offers a sound history. */
  private void setAll(State state, @Nullable String problem) {
    streams.replaceAll(
        (stream, was) -> was.state() == State.REFUSED ? was : following(stream, state, problem));
  }

  /** Writes only what the ledger does not say already. */
  synchronized void record() {
    Map<String, Following> recorded = ledger.read();
    Map<String, Following> changed = new TreeMap<>();
    streams.forEach((stream, following) -> changed.put(origin.prefix() + stream, following));
    changed.entrySet().removeIf(now -> now.getValue().equals(recorded.get(now.getKey())));
    if (!changed.isEmpty()) {
      ledger.write(changed);
    }
  }
}
