package dev.linden.internal.desk;

import dev.linden.facts.Changes;
import dev.linden.facts.Database;
import dev.linden.facts.Query;
import dev.linden.facts.Transacted;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs queries in this process, on what one caller may see. */
public record LocalDesk(FactView view) implements Desk {

  @Override
  public List<StreamReport> streams() {
    return view.streams();
  }

  @Override
  public Transacted transact(String stream, Changes changes) {
    return view.transact(stream, changes);
  }

  @Override
  public Heading query(
      Question question, Notation notation, Consumer<String> rows, Runnable check) {
    return query(question, row -> rows.accept(notation.line(row)), check);
  }

  /** The same, with the rows as values. */
  public Heading query(Question question, Consumer<List<@Nullable Object>> rows, Runnable check) {
    Map<String, Long> seen = new LinkedHashMap<>();
    Query query = prepare(question, seen, check);
    long limit = question.limit() == 0 ? Long.MAX_VALUE : question.limit();
    AtomicLong count = new AtomicLong();
    List<String> notes =
        (limit == Long.MAX_VALUE ? query : query.limit(limit + 1))
            .forEach(
                row -> {
                  if (count.incrementAndGet() <= limit) {
                    rows.accept(row);
                  }
                },
                question.arguments().toArray());
    return new Heading(query.columns(), seen, count.get() > limit, notes);
  }

  @Override
  public String explain(Question question, Runnable check) {
    return prepare(question, new HashMap<>(), check).explain(question.arguments().toArray());
  }

  /** Notes in {@code seen} how far each stream has got. */
  private Query prepare(Question question, Map<String, Long> seen, Runnable check) {
    Query query = Query.of(question.query());
    Map<String, Object> sources = new LinkedHashMap<>();
    for (Pick pick : question.streams()) {
      Database database = open(pick, question);
      if (question.streams().size() == 1) {
        sources.put("$", database);
      }
      if (pick.name() != null) {
        sources.put("$" + pick.name(), database);
      }
      if (!pick.streams().isOpen()) {
        seen.put(Objects.requireNonNull(pick.name()), database.t());
      }
    }
    if (question.streams().isEmpty()) {
      sources.put("$", view.space().orElseThrow(LocalDesk::noSpace));
    }
    view.space().ifPresent(space -> sources.putIfAbsent("$space", space));
    return query.over(sources).timeout(question.timeout()).metered(steps -> check.run());
  }

  private static IllegalArgumentException noSpace() {
    return new IllegalArgumentException("a folder has streams, but no space: name a stream");
  }

  private Database open(Pick pick, Question question) {
    StreamPattern streams = pick.streams();
    Database database = streams.isOpen() ? view.merged(streams) : view.database(streams.start());
    Moment asOf = pick.asOf() == null ? question.asOf() : pick.asOf();
    database = asOf == null ? database : asOf.asOf(database);
    database = question.since() == null ? database : question.since().since(database);
    return question.history() ? database.history() : database;
  }

  @Override
  public CompletableFuture<Map<String, Long>> growth(
      List<StreamPattern> streams, Map<String, Long> after, Duration wait) {
    return view.growth(streams, after, wait);
  }
}
