package dev.linden.internal.desk;

import dev.linden.Bytes;
import dev.linden.Symbol;
import dev.linden.facts.Database;
import dev.linden.facts.Datom;
import dev.linden.facts.FactStream;
import dev.linden.internal.facts.transact.Db;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One line of a listing of streams. A copy that has nothing yet has {@code t} 0.
 *
 * @param at when its last transaction was made
 * @param by who asked for that
 * @param key the public half of its writer's
 * @param following null unless it is a copy that a follower keeps
 */
public record StreamReport(
    String name,
    long t,
    @Nullable Instant at,
    @Nullable String by,
    @Nullable Bytes key,
    @Nullable Following following) {

  static StreamReport of(FactStream stream, @Nullable Following following) {
    Database database = stream.database();
    Map<Symbol, Object> last = new HashMap<>();
    database
        .datoms(Datom.transaction(database.t()))
        .forEach(datom -> last.put(datom.attribute(), datom.value()));
    return new StreamReport(
        stream.name(),
        database.t(),
        (Instant) last.get(Db.TX_INSTANT),
        (String) last.get(Db.BY),
        stream.key().orElse(null),
        following);
  }
}
