package dev.linden.internal.desk;

import dev.linden.facts.Database;
import dev.linden.facts.Edn;
import dev.linden.internal.value.Limits;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A query, with all that it is to be run on.
 *
 * @param streams none for the space
 * @param arguments for the entries of {@code :in} that are not sources
 * @param asOf for each stream that has no moment of its own
 * @param limit the most rows to give; 0 for all
 */
public record Question(
    String query,
    List<Pick> streams,
    List<? extends @Nullable Object> arguments,
    @Nullable Moment asOf,
    @Nullable Moment since,
    boolean history,
    long limit,
    Duration timeout) {

  public static final Duration USUAL_TIMEOUT = Duration.ofSeconds(30);

  public Question {
    Limits.positive("the timeout", timeout);
    refuseUnless(limit >= 0, "the limit must be at least 1");
    refuseUnless(
        !streams.isEmpty() || (asOf == null && since == null && !history),
        "as-of, since and history are views of a stream: name one. The space's past is in its steps, which have :step/at and :step/until: see docs/space-facts.md");
    boolean oneCount =
        streams.stream().map(Pick::streams).distinct().count() == 1
            && !streams.get(0).streams().isOpen();
    refuseUnless(
        oneCount || Stream.of(asOf, since).noneMatch(at -> at != null && at.instant() == null),
        "each stream numbers its own transactions: give a time, or a number for each stream, as in people@12");
    Set<String> names = new HashSet<>();
    for (Pick pick : streams) {
      refuseUnless(
          pick.name() != null || streams.size() == 1,
          "beside other streams, a pattern needs a name, as in all=" + pick);
      refuseUnless(
          names.add(String.valueOf(pick.name())),
          "two sources would be $" + pick.name() + ": name one, as in other=" + pick.streams());
    }
  }

  /** With this limit, unless it has one. */
  public Question within(long rows) {
    return new Question(
        query, streams, arguments, asOf, since, history, limit == 0 ? rows : limit, timeout);
  }

  /** Its streams at their moments, by the names of their sources. */
  public Map<String, Database> sources(Function<StreamPattern, Database> present) {
    Map<String, Database> sources = new LinkedHashMap<>();
    for (Pick pick : streams) {
      Database database = present.apply(pick.streams());
      Moment until = pick.asOf() == null ? asOf : pick.asOf();
      database = until == null ? database : until.asOf(database);
      database = since == null ? database : since.since(database);
      database = history ? database.history() : database;
      if (streams.size() == 1) {
        sources.put("$", database);
      }
      if (pick.name() != null) {
        sources.put("$" + pick.name(), database);
      }
    }
    return sources;
  }

  /** About how many characters it has. */
  public long size() {
    return (long) query.length() + Edn.print(arguments).length();
  }

  private static void refuseUnless(boolean sound, String message) {
    if (!sound) {
      throw new IllegalArgumentException(message);
    }
  }
}
