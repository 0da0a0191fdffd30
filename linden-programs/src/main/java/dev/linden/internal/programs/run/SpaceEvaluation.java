package dev.linden.internal.programs.run;

import dev.linden.Entry;
import dev.linden.Space;
import dev.linden.internal.engine.Evaluation;
import dev.linden.programs.Program;
import dev.linden.programs.Programs;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;

/** What {@link Space#eval} does, once this module is on the class path. */
public final class SpaceEvaluation implements Evaluation {

  @Override
  public UUID submit(Space space, String source) {
    return Programs.on(space).eval(Program.of(source));
  }

  @Override
  public Optional<Entry> result(Space space, UUID program, Duration wait) {
    return Programs.on(space).result(program, wait);
  }
}
