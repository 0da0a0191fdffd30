package dev.linden.internal.engine;

import dev.linden.Entry;
import dev.linden.Space;
import java.time.Duration;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.UUID;

/** Submits programs, on any space. It is found by {@link ServiceLoader}. */
public interface Evaluation {

  UUID submit(Space space, String source);

  Optional<Entry> result(Space space, UUID program, Duration wait);

  static Evaluation find() {
    return ServiceLoader.load(Evaluation.class, Evaluation.class.getClassLoader())
        .findFirst()
        .orElseThrow(
            () -> new IllegalStateException("eval needs linden-programs on the class path"));
  }
}
