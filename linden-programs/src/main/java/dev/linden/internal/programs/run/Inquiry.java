package dev.linden.internal.programs.run;

import dev.linden.facts.Answer;
import dev.linden.facts.Database;
import dev.linden.facts.Query;
import dev.linden.facts.QueryLimitException;
import dev.linden.internal.programs.machine.Request;
import dev.linden.internal.programs.value.Expect;
import dev.linden.internal.programs.value.Fuel;
import dev.linden.internal.programs.value.Table;
import dev.linden.internal.programs.value.Walk;
import dev.linden.programs.Rights;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The query of a {@code q} or an {@code await}, with its inputs.
 *
 * @param inputs one for each of the query's parameters; a source is a {@link View}
 */
public record Inquiry(Query query, List<?> inputs) {

  /** For each datom that is read and each row that is made. */
  public static final int PER_STEP = 4;

  private static final int PER_QUERY = 500;

  /** A view of a stream; or the space, if the stream is empty. */
  public record View(String stream, Table options) {

    Object open(Rights rights) {
      return stream.isEmpty() ? rights.space() : of(rights.database(stream));
    }

    public Database of(Database whole) {
      Database view = whole;
      if (options.field("as-of") != null) {
        view =
            options.field("as-of") instanceof Instant at
                ? view.asOf(at)
                : view.asOf(Expect.whole(options.field("as-of")));
      }
      if (options.field("since") != null) {
        view =
            options.field("since") instanceof Instant at
                ? view.since(at)
                : view.since(Expect.whole(options.field("since")));
      }
      return Expect.isTrue(options.field("history")) ? view.history() : view;
    }
  }

  /** If the first parameter is {@code $} and its input is left out, it is the space. */
  public static Inquiry of(List<?> arguments, Fuel fuel) {
    Walk.toCopy(arguments, fuel);
    if (arguments.isEmpty()) {
      throw new IllegalArgumentException("a query must follow the options");
    }
    Query query = Query.of(Expect.text(arguments.get(0)));
    List<String> parameters = query.parameters();
    List<@Nullable Object> inputs = new ArrayList<>(arguments.subList(1, arguments.size()));
    if (inputs.size() == parameters.size() - 1 && parameters.get(0).equals("$")) {
      inputs.add(0, new View("", Table.EMPTY));
    }
    for (int i = 0; i < Math.min(inputs.size(), parameters.size()); i++) {
      if (parameters.get(i).startsWith("$") && inputs.get(i) instanceof String stream) {
        inputs.set(i, new View(stream, Table.EMPTY));
      } else if (inputs.get(i) instanceof Table view
          && view.field("linden/stream") instanceof String stream) {
        inputs.set(i, new View(stream, view));
      }
    }
    return new Inquiry(query, inputs);
  }

  /** The names of the streams that it reads; empty text stands for the space. */
  public List<String> streams() {
    return inputs.stream()
        .flatMap(input -> input instanceof View view ? Stream.of(view.stream) : Stream.empty())
        .distinct()
        .toList();
  }

  /** Runs a query whose steps and limits are the program's. */
  static <T extends @Nullable Object> T metered(Fuel fuel, Function<LongConsumer, T> query) {
    fuel.spend(PER_QUERY);
    try {
      return query.apply(steps -> fuel.spend(PER_STEP * steps));
    } catch (QueryLimitException e) {
      throw e.kind() == QueryLimitException.Kind.SHARED_MEMORY
          ? e
          : new Fuel.Exhausted(String.valueOf(e.getMessage()));
    }
  }

  public Answer run(Rights rights, Fuel fuel) {
    Object[] opened =
        inputs.stream()
            .map(input -> input instanceof View view ? view.open(rights) : input)
            .toArray();
    return metered(fuel, steps -> query.metered(steps).run(opened));
  }

  /** The arguments of an {@code await}, less the options that may come first. */
  public static List<?> awaited(Request request) {
    return request.argumentsFrom(request.argument(0) instanceof Table ? 1 : 0);
  }
}
