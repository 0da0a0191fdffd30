package dev.linden.internal.wire;

import dev.linden.internal.desk.Computation;
import dev.linden.internal.desk.Question;
import dev.linden.internal.json.Json;
import dev.linden.internal.programs.value.Fuel;
import dev.linden.programs.Program;
import java.time.Duration;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The {@link Routes} that concern programs, and their fields. */
public final class ProgramRoutes {
  private static final Field<String> PROGRAM = new Field<>("program", Codec.TEXT);
  private static final Field<Long> FUEL = new Field<>("fuel", Codec.COUNT);
  private static final Field<String> KEY = new Field<>("key", Codec.TEXT);
  private static final Field<Integer> PRIORITY = new Field<>("priority", Codec.INTEGER);
  private static final Field<Duration> TIMEOUT = new Field<>("timeout", Terms.DURATION);
  private static final Field<String> VALUE =
      new Field<>("value", new Codec<>(Json::copy, (json, out) -> out.writeRawValue(json)));

  private static final Codec<Computation.Outcome> OUTCOME =
      Message.open(FactTerms.EDN, FUEL)
          .as(
              reply -> new Computation.Outcome(reply.get(FactTerms.EDN), reply.get(FUEL)),
              outcome ->
                  VALUE
                      .is(outcome.json())
                      .with(FactTerms.EDN, outcome.edn())
                      .with(FUEL, outcome.fuel()));

  public static final Route<Codec<UUID>> EVAL =
      Routes.post("/eval", Terms.ID.alone(), PROGRAM, FUEL, KEY, PRIORITY);

  public static final Route<Codec<Computation.Outcome>> RUN =
      Routes.post("/run", OUTCOME, PROGRAM, FactTerms.STREAM, FUEL, TIMEOUT);

  private ProgramRoutes() {}

  /** The key is for a request that has none of its own. */
  public static Program program(Message request, @Nullable String key) {
    return new Program(
        request.get(PROGRAM),
        request.get(FUEL, Fuel.DEFAULT),
        request.find(KEY) == null ? key : request.find(KEY),
        request.get(PRIORITY, 0));
  }

  public static Computation computation(Message request) {
    return new Computation(
        request.get(PROGRAM),
        request.find(FactTerms.STREAM),
        request.get(FUEL, Fuel.DEFAULT),
        request.get(TIMEOUT, Question.USUAL_TIMEOUT));
  }

  public static Message of(Computation computation) {
    return PROGRAM
        .is(computation.program())
        .with(FactTerms.STREAM, computation.stream())
        .with(FUEL, computation.fuel())
        .with(TIMEOUT, computation.timeout());
  }
}
