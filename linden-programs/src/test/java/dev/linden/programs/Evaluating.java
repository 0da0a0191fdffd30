package dev.linden.programs;

import dev.linden.Filter;
import dev.linden.Match;
import dev.linden.State;
import dev.linden.Template;
import dev.linden.internal.programs.stored.Kinds;
import dev.linden.testkit.TestSpace;
import java.time.Duration;
import java.util.Objects;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;

/** A space with a fake clock, and an evaluator that the test starts and stops. */
abstract class Evaluating {

  static final Duration LONG = Duration.ofSeconds(60);

  final TestSpace space = new TestSpace();
  final Programs programs = Programs.on(space);
  Evaluator evaluator;

  @AfterEach
  void close() {
    stop();
    space.close();
  }

  void start() {
    evaluator = Evaluator.on(space).start();
  }

  void stop() {
    if (evaluator != null) {
      evaluator.close();
      evaluator = null;
    }
  }

  /** Submits a program, and runs it as far as it goes. */
  UUID run(String source) {
    UUID id = space.eval(source);
    drain();
    return id;
  }

  void drain() {
    if (evaluator == null) {
      start();
    }
    evaluator.drain();
  }

  String value(UUID program) {
    return Objects.toString(programs.result(program, LONG).orElseThrow().tuple().dataJson());
  }

  boolean waits(UUID program) {
    return programs.result(program, Duration.ZERO).isEmpty();
  }

  static Template kind(String kind) {
    return Template.of("kind", kind);
  }

  long unfinished() {
    return space.count(
        Filter.of(Template.of(Kinds.STEP, Match.any()))
            .in(State.READY, State.DELAYED, State.CLAIMED, State.DEAD));
  }
}
