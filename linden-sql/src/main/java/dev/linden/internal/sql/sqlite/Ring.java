package dev.linden.internal.sql.sqlite;

import dev.linden.internal.memory.Slots;
import dev.linden.internal.store.Lane;
import java.sql.SQLException;

/** Seals and recycles slots, and remembers which was current. Thread-safe. */
final class Ring {

  private final Writer writer;
  private volatile int current;

  Ring(Writer writer) {
    this.writer = writer;
  }

  int current() {
    return current;
  }

  Slots read(Statements statements) throws SQLException {
    Slots slots =
        statements.first("slots", row -> new Slots(row.getInt(1), row.getInt(2))).orElseThrow();
    current = slots.current();
    return slots;
  }

  boolean seal(int slot) throws SQLException {
    boolean sealed =
        change(statements -> read(statements).canSeal(slot) && statements.update("seal") > 0);
    if (sealed) {
      current = slot + 1;
    }
    return sealed;
  }

  /**
   * One small commit forgets the slot. Its rows then go in many more, so that no other writer waits
   * long; any that a crash or a busy file leaves behind go with the next slot.
   */
  boolean recycle(int slot) throws SQLException {
    if (!change(statements -> forget(statements, slot))) {
      return false;
    }
    boolean more = true;
    while (more && !Thread.currentThread().isInterrupted()) {
      more = change(statements -> purgeSome(statements, slot + 1));
    }
    return true;
  }

  private boolean forget(Statements statements, int slot) throws SQLException {
    if (!read(statements).canRecycle(slot)
        || statements.first("has-unfinished", row -> true, slot).isPresent()) {
      return false;
    }
    statements.run("recycle");
    return true;
  }

  private static boolean purgeSome(Statements statements, int oldest) throws SQLException {
    return statements.update("purge-feed", oldest)
            + statements.update("purge-steps", oldest)
            + statements.update("purge-tuples", oldest)
        > 0;
  }

  private boolean change(Statements.Work<Boolean> work) throws SQLException {
    return writer.transact(Patience.of(Lane.MAIN), work).orElse(false);
  }
}
