package dev.linden.internal.server.board.page;

import dev.linden.Filter;
import dev.linden.State;
import java.util.UUID;

/** The dead letters, and redriving them. */
record DeadLetters(Query query, boolean filtered, boolean admin, Results results) {

  static Reply show(Visit visit) {
    Query query = Query.of(visit).in(State.DEAD);
    Results results = Results.of(visit, query, visit.base() + "/dead");
    boolean filtered = !(query.typed() + query.error()).isEmpty();
    return results.show(
        "dead", "Dead letters", new DeadLetters(query, filtered, visit.isAdmin(), results));
  }

  /** Redrives the one that the form names, or else all that its search finds. */
  static Reply redrive(Visit visit) {
    Query query = Query.of(visit).in(State.DEAD);
    String id = visit.field("id");
    long count =
        visit.space().redrive(id.isEmpty() ? query.filter() : Filter.of(UUID.fromString(id)));
    return Notice.REDRIVEN.at(query.link(visit.base() + "/dead", ""), count);
  }
}
