package dev.linden.internal.facts.stream;

import dev.linden.facts.FencedException;
import dev.linden.internal.facts.source.Cursor;
import dev.linden.internal.facts.source.Source;
import dev.linden.internal.facts.transact.Db;
import dev.linden.internal.facts.transact.Request;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Knows a request that has been sent before: by its id, or by its forms and its fixed place. */
final class Repeats {

  private static final String WHAT = "linden temporary ids";

  private Repeats() {}

  /**
   * What the request did the first time; null if it is new.
   *
   * @throws FencedException if it is new, and its place is not the next
   */
  static @Nullable Commit find(Chain chain, State state, Request request) {
    long t = request.id() == null ? 0 : withId(state.source(), request.id());
    if (t != 0) {
      return repeat(chain, chain.entry(t));
    } else if (request.at() == 0 || request.at() == state.t() + 1) {
      return null;
    } else if (request.at() <= state.t() && request.id() == null) {
      Sealed there = chain.entry(request.at());
      if (request.digest().equals(there.entry().request())) {
        return repeat(chain, there);
      }
    }
    throw new FencedException(
        "transaction %s of stream %s %s: the next is %s"
            .formatted(
                request.at(),
                chain.name,
                request.at() <= state.t() ? "is another writer's" : "would leave a gap",
                state.t() + 1));
  }

  private static long withId(Source source, String id) {
    Cursor requests = source.byValue(Objects.requireNonNull(source.attribute(Db.REQUEST)));
    return requests.seekValue(id) && requests.value().equals(id) ? requests.t() : 0;
  }

  static Parts keep(Map<String, Long> temporaryIds, Chain chain) {
    return Parts.of(List.of(Format.write(WHAT, temporaryIds)), chain.content);
  }

  private static Commit repeat(Chain chain, Sealed sealed) {
    Map<String, Long> ids = new LinkedHashMap<>();
    Objects.requireNonNull(sealed.entry().temporaryIds())
        .forEach(
            chain.content,
            part ->
                Format.read(WHAT, part, chain.name, "a repeat", all -> (Map<?, ?>) all.get(0))
                    .forEach((id, entity) -> ids.put((String) id, (Long) entity)));
    return Commit.of(sealed, ids, true);
  }
}
