package dev.linden.internal.desk;

import dev.linden.facts.Changes;
import dev.linden.facts.Database;
import dev.linden.facts.Entity;
import dev.linden.facts.FactStream;
import dev.linden.facts.Facts;
import dev.linden.facts.Query;
import dev.linden.facts.Trait;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What followers have to report, kept as facts so that every process sees it, and so that a refusal
 * stays in the history.
 */
public record Ledger(Facts facts) {
  public static final String STREAM = OwnFacts.RESERVED + "follows";

  private static final String ALL =
      """
      [:find ?copy ?origin ?stream ?state ?problem
       :where [?e :follow/copy ?copy] [?e :follow/origin ?origin] [?e :follow/stream ?stream]
              [?e :follow/state ?state] [?e :follow/problem ?problem]]""";

  /** By the name of the copy. */
  public Map<String, Following> read() {
    Map<String, Following> followed = new HashMap<>();
    Database database = facts.stream(STREAM).database();
    if (database.t() > 0) {
      Query.of(ALL).forEach(row -> followed.put(text(row, 0), following(row)), database);
    }
    return followed;
  }

  public long count(Following.State state) {
    return read().values().stream().filter(following -> following.state() == state).count();
  }

  private static Following following(List<@Nullable Object> row) {
    return new Following(
        text(row, 1),
        text(row, 2),
        Following.State.valueOf(text(row, 3).toUpperCase(Locale.ROOT)),
        text(row, 4).isEmpty() ? null : text(row, 4));
  }

  private static String text(List<@Nullable Object> row, int column) {
    return String.valueOf(row.get(column));
  }

  /** Forgets these copies, unless they are on record as another origin's. */
  public void remove(List<String> copies, String origin) {
    Map<String, Following> recorded = read();
    recorded.keySet().retainAll(Set.copyOf(copies));
    recorded.values().removeIf(following -> !following.origin().equals(origin));
    if (!recorded.isEmpty()) {
      Changes changes = Changes.of();
      recorded.keySet().forEach(copy -> changes.retract(Entity.having("follow/copy", copy)));
      facts.stream(STREAM).transact(changes);
    }
  }

  public void write(Map<String, Following> changed) {
    FactStream stream = facts.stream(STREAM);
    if (stream.database().t() == 0) {
      stream.transact(Changes.of().declare("follow/copy", Trait.IDENTITY));
    }
    Changes changes = Changes.of();
    changed.forEach(
        (copy, following) ->
            changes.add(
                Entity.of(
                    "follow/copy", copy,
                    "follow/origin", following.origin(),
                    "follow/stream", following.stream(),
                    "follow/state", following.state().toString(),
                    "follow/problem", Objects.requireNonNullElse(following.problem(), ""))));
    stream.transact(changes);
  }
}
