package dev.linden.internal.server.mcp;

import dev.linden.Entry;
import dev.linden.internal.desk.Computation;
import dev.linden.internal.programs.stored.Results;
import dev.linden.internal.programs.value.Fuel;
import dev.linden.programs.Program;
import dev.linden.programs.Programs;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import tools.jackson.core.JsonGenerator;

/** The tool that runs a program: at once over a stream, or else in the space. */
final class ProgramTool {
  private static final Duration USUAL_WAIT = Duration.ofSeconds(2);

  private ProgramTool() {}

  static CompletableFuture<String> eval(Arguments arguments, Errand errand) {
    String source =
        arguments.text("program").orElseThrow(() -> Arguments.missing("program", "its text"));
    Optional<String> stream = arguments.text("stream");
    if (stream.isPresent()) {
      Computation computation = Computation.of(source, stream.get());
      Caller caller = errand.caller();
      return errand.unlessAbandoned(
          caller
              .queries()
              .run(source.length(), check -> outcome(caller.desk().run(computation, check))));
    }
    Duration wait = arguments.duration("wait").isPresent() ? arguments.waiting() : USUAL_WAIT;
    Programs programs = Programs.on(errand.space());
    UUID id =
        programs.eval(new Program(source, Fuel.DEFAULT, arguments.text("key").orElse(null), 0));
    return errand
        .await(() -> errand.space().readAsync(Results.of(id), 1, wait))
        .thenApply(unused -> standing(id, programs.result(id, Duration.ZERO)));
  }

  private static String outcome(Computation.Outcome outcome) {
    return Answer.of(
        out -> {
          value(outcome.json(), out);
          out.writeNumberProperty("fuel", outcome.fuel());
        });
  }

  private static String standing(UUID id, Optional<Entry> result) {
    return Answer.of(
        out -> {
          out.writeStringProperty("program", id.toString());
          if (result.isPresent()) {
            value(Objects.toString(result.get().tuple().dataJson()), out);
          } else {
            out.writeStringProperty(
                "next",
                "It has not ended, and goes on. For its value, read "
                    + Results.of(id)
                    + " with a wait.");
          }
        });
  }

  private static void value(String json, JsonGenerator out) {
    if (json.length() > Answer.ROOM) {
      out.writeStringProperty("more", "The value is too large to show. Return less.");
    } else {
      out.writeName("value").writeRawValue(json);
    }
  }
}
