package dev.linden.internal.server.board.page;

import dev.linden.State;
import dev.linden.internal.json.Words;
import dev.linden.internal.server.board.view.Choice;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** Search by template. */
record Search(Query query, List<Choice> states, List<Choice> ages, Results results) {

  static Reply show(Visit visit) {
    Query query = Query.of(visit);
    Optional<UUID> id = Words.id(List.of(query.terms()));
    if (id.isPresent()) {
      return new Reply.Go(visit.base() + "/tuples/" + id.get());
    }
    Results results = Results.of(visit, query, visit.base() + "/search");
    return results.show(
        "search",
        "Search",
        new Search(
            query,
            choices(Stream.of(State.values()).map(State::toString), "", query.state()),
            choices(Stream.of("1m", "15m", "1h", "1d"), "in the last ", query.within()),
            results));
  }

  private static List<Choice> choices(Stream<String> values, String prefix, String chosen) {
    return values.map(value -> new Choice(prefix + value, value, value.equals(chosen))).toList();
  }
}
