package dev.linden.internal.desk;

import dev.linden.facts.Changes;
import dev.linden.facts.Transacted;
import dev.linden.internal.facts.edn.EdnReader;
import dev.linden.internal.value.Limits;
import java.util.concurrent.Semaphore;
import java.util.function.Function;

/**
 * Lets in the transactions that callers send, as far as the heap can work them out. A transaction
 * is worked out whole, and takes far more room than its text. Thread-safe.
 */
public final class Intake {
  private static final long BYTES_A_WORD = 80;
  private static final long BYTES_A_CHARACTER = 4;

  /** In MiB, rounded down, so that small transactions never wait. */
  private static final int ROOM =
      (int) Math.min(1 << 20, (Runtime.getRuntime().maxMemory() / 3) >> 20);

  private static final Semaphore FREE = new Semaphore(ROOM, true);

  private Intake() {}

  /** Reads the EDN once there is room, and holds the room while it is being appended. */
  public static Transacted admit(String edn, Function<Changes, Transacted> append) {
    long weight = (BYTES_A_WORD * EdnReader.words(edn) + BYTES_A_CHARACTER * edn.length()) >> 20;
    if (weight > ROOM) {
      throw new Limits.Exceeded(
          "the transaction would take about %d MiB, which is over this server's limit of %d MiB, a third of its heap: split it, or transact on the store"
              .formatted(weight, ROOM));
    } else if (weight == 0) {
      return append.apply(Changes.parse(edn));
    }
    FREE.acquireUninterruptibly((int) weight);
    try {
      return append.apply(Changes.parse(edn));
    } finally {
      FREE.release((int) weight);
    }
  }
}
