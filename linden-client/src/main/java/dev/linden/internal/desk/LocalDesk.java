package dev.linden.internal.desk;

import dev.linden.Space;
import dev.linden.facts.Changes;
import dev.linden.facts.Database;
import dev.linden.facts.Query;
import dev.linden.facts.Transacted;
import dev.linden.internal.programs.run.Inquiry;
import dev.linden.internal.programs.stored.ProgramFacts;
import dev.linden.internal.programs.value.Fuel;
import dev.linden.internal.value.Limits;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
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
    Map<String, Database> streams =
        question.sources(
            wanted -> wanted.isOpen() ? view.merged(wanted) : view.database(wanted.start()));
    for (Pick pick : question.streams()) {
      if (!pick.streams().isOpen()) {
        seen.put(
            Objects.requireNonNull(pick.name()),
            Objects.requireNonNull(streams.get("$" + pick.name())).t());
      }
    }
    Map<String, Object> sources = new LinkedHashMap<>(streams);
    if (question.streams().isEmpty()) {
      sources.put("$", view.space().orElseThrow(LocalDesk::noSpace));
    }
    view.space().ifPresent(space -> sources.putIfAbsent("$space", space));
    view.space().ifPresent(space -> sources.putIfAbsent("$programs", ProgramFacts.in(space)));
    return query.over(sources).timeout(question.timeout()).metered(steps -> check.run());
  }

  private static IllegalArgumentException noSpace() {
    return new IllegalArgumentException("a folder has streams, but no space: name a stream");
  }

  @Override
  public Computation.Outcome run(Computation computation, Runnable check) {
    Deadline deadline = new Deadline(computation.timeout(), check);
    Optional<Space> space = view.space();
    Map<String, Database> opened = new HashMap<>();
    Function<Inquiry.View, Object> sources =
        source ->
            computation.streamOf(source).isEmpty()
                ? space.orElseThrow(LocalDesk::noSpace)
                : source.of(opened.computeIfAbsent(computation.streamOf(source), view::database));
    try (Fuel fuel = new Fuel(computation.fuel(), deadline)) {
      String value =
          computation.run(
              fuel,
              (inquiry, steps) ->
                  inquiry
                      .query()
                      .metered(steps)
                      .run(
                          inquiry.inputs().stream()
                              .map(
                                  input ->
                                      input instanceof Inquiry.View source
                                          ? sources.apply(source)
                                          : input)
                              .toArray())
                      .value(),
              deadline);
      Limits.size(value.length());
      return new Computation.Outcome(value, computation.fuel() - fuel.left());
    }
  }

  @Override
  public CompletableFuture<Map<String, Long>> growth(
      List<StreamPattern> streams, Map<String, Long> after, Duration wait) {
    return view.growth(streams, after, wait);
  }
}
