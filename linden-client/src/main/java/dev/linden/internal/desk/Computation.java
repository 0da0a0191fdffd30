package dev.linden.internal.desk;

import dev.linden.CallFailedException;
import dev.linden.facts.Edn;
import dev.linden.internal.facts.stream.Chains;
import dev.linden.internal.programs.run.Inquiry;
import dev.linden.internal.programs.run.Pure;
import dev.linden.internal.programs.stored.Submission;
import dev.linden.internal.programs.value.Fuel;
import dev.linden.internal.value.Limits;
import dev.linden.programs.ProgramException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A program to run at once, with no effect but {@code q}.
 *
 * @param stream the default source of its queries; null for the space
 * @param fuel the most that it may use, if its token allows as much
 */
public record Computation(String program, @Nullable String stream, long fuel, Duration timeout) {
  public Computation {
    Limits.positive("the timeout", timeout);
    Submission.fuel(fuel);
    if (stream != null) {
      Chains.checkName(stream);
    }
  }

  public static Computation of(String program, @Nullable String stream) {
    return new Computation(program, stream, Fuel.DEFAULT, Question.USUAL_TIMEOUT);
  }

  /** What a program came to: its value, as EDN, and the fuel that it used. */
  public record Outcome(String edn, long fuel) {
    public String json() {
      return Notation.json(Edn.read(edn));
    }
  }

  /** The name of the stream that a query's source stands for; empty for the space. */
  public String streamOf(Inquiry.View view) {
    return view.stream().isEmpty() && stream != null ? stream : view.stream();
  }

  /**
   * The program's value, as EDN.
   *
   * @throws CallFailedException if it dies
   */
  public String run(
      Fuel meter, BiFunction<Inquiry, LongConsumer, @Nullable Object> queries, Runnable check) {
    Pure.Queries asking =
        (query, inputs, steps) -> {
          List<@Nullable Object> arguments = new ArrayList<>(inputs);
          arguments.add(0, query);
          return queries.apply(Inquiry.of(arguments, meter), steps.andThen(count -> check.run()));
        };
    try {
      return Edn.print(Pure.run(program, meter, asking, check));
    } catch (ProgramException e) {
      throw new CallFailedException("the program died at " + e.getMessage());
    }
  }
}
