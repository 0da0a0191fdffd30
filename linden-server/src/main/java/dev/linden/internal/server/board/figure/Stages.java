package dev.linden.internal.server.board.figure;

import dev.linden.Entry;
import dev.linden.Filter;
import dev.linden.Space;
import dev.linden.State;
import dev.linden.Template;
import dev.linden.internal.json.RecordShape;
import dev.linden.internal.value.Durations;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which kinds of tuple have led to which, by {@link Entry#cause}.
 *
 * @param kinds how many of each were seen
 * @param origins the kinds of which some had no cause
 * @param sampled whether the space holds more tuples than were seen
 */
public record Stages(
    Map<String, Long> kinds, Set<String> origins, Map<Link, Long> links, long seen, boolean sampled)
    implements Partial {

  private static final int WHOLE = 5_000;
  private static final int FROM_EACH_AGE = 500;
  private static final int MOST_FINDS = 1_000;

  /** Lists begin with the oldest, so a sample starts anew at each of these ages. */
  private static final List<Duration> AGES =
      Stream.of("5s", "1m", "10m", "1h", "6h", "1d", "3d").map(Durations::parse).toList();

  /** The completion of a tuple of one kind put one of another. */
  public record Link(String from, String to) {}

  private record Seen(UUID id, String kind, @Nullable UUID cause) {
    Seen(Entry entry) {
      this(entry.id(), RecordShape.kindOf(entry.tuple()), entry.cause());
    }
  }

  @Override
  public boolean cut() {
    return sampled;
  }

  public static Stages survey(Space space, Instant now) {
    Filter all = Filter.of(Template.any()).in(State.values());
    Map<UUID, Seen> seen = new LinkedHashMap<>();
    Matches<Seen> oldest = Matches.of(space.list(all), WHOLE, Seen::new);
    boolean sampled = oldest.more() || oldest.cut();
    if (sampled) {
      for (Duration age : AGES) {
        Matches.of(space.list(all.putSince(now.minus(age))), FROM_EACH_AGE, Seen::new)
            .rows()
            .forEach(tuple -> seen.put(tuple.id, tuple));
      }
    }
    oldest.rows().forEach(tuple -> seen.put(tuple.id, tuple));
    if (sampled) {
      findCauses(space, seen);
    }
    Map<String, Long> kinds = new TreeMap<>();
    Map<Link, Long> links = new TreeMap<>(Comparator.comparing(Link::from).thenComparing(Link::to));
    Set<String> origins = new HashSet<>();
    for (Seen tuple : seen.values()) {
      kinds.merge(tuple.kind, 1L, Long::sum);
      Seen cause = seen.get(tuple.cause);
      if (cause != null) {
        links.merge(new Link(cause.kind, tuple.kind), 1L, Long::sum);
      } else if (tuple.cause == null) {
        origins.add(tuple.kind);
      }
    }
    return new Stages(kinds, origins, links, seen.size(), sampled);
  }

  /** Adds ancestors, with a share of the finds for each kind, so that rare ones get theirs. */
  private static void findCauses(Space space, Map<UUID, Seen> seen) {
    Map<String, Integer> findsByKind = new HashMap<>();
    Deque<Seen> orphans = new ArrayDeque<>(seen.values());
    for (int finds = 0;
        finds < MOST_FINDS && !orphans.isEmpty() && !Thread.currentThread().isInterrupted(); ) {
      Seen orphan = orphans.remove();
      if (orphan.cause != null
          && !seen.containsKey(orphan.cause)
          && findsByKind.merge(orphan.kind, 1, Integer::sum) <= MOST_FINDS / 20) {
        finds++;
        space
            .find(orphan.cause)
            .map(Seen::new)
            .ifPresent(
                cause -> {
                  seen.put(cause.id, cause);
                  orphans.add(cause);
                });
      }
    }
  }
}
