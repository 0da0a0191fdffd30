package dev.linden.bench.peers;

import dev.linden.bench.trial.Computation;
import dev.linden.bench.trial.Dialogue;
import org.mozilla.javascript.Context;

/** Rhino's interpreter, which is the mode in which it too can suspend a program. */
public final class Rhino {

  private Rhino() {}

  /** Its one task is {@code compute}. */
  public static void main(String[] args) {
    Dialogue.hold(
        request -> {
          try (Context context = Context.enter()) {
            context.setInterpretedMode(true);
            var scope = context.initStandardObjects();
            return Computation.timeAll(
                work -> (Number) context.evaluateString(scope, work.script, work.name(), 1, null));
          }
        });
  }
}
