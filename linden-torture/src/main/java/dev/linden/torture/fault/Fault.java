package dev.linden.torture.fault;

import java.util.Optional;
import java.util.Random;

/** Something that goes wrong, again and again. For one thread. */
public interface Fault {

  /** Why it cannot be injected here, if it cannot. */
  default Optional<String> obstacle() throws Exception {
    return Optional.empty();
  }

  /** Injects it once, waits until it has healed, and says what was done. */
  String inject(Random random) throws Exception;
}
