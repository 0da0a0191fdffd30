package dev.linden.internal.sql.sqlite;

import dev.linden.Dials;
import dev.linden.internal.memory.Slots;
import dev.linden.internal.sql.LayoutReader;
import dev.linden.internal.store.Lane;
import dev.linden.internal.store.Layout;
import dev.linden.internal.store.Micros;
import java.sql.SQLException;
import java.time.InstantSource;
import java.util.concurrent.atomic.AtomicInteger;

/** Turns the ring, and remembers which slot was current. Thread-safe. */
final class Ring {

  private final Writer writer;
  private final Readers readers;
  private final InstantSource clock;

  /** Only rises, since a slow read may answer after a seal. */
  private final AtomicInteger current = new AtomicInteger();

  Ring(Writer writer, Readers readers, InstantSource clock) {
    this.writer = writer;
    this.readers = readers;
    this.clock = clock;
  }

  int current() {
    return current.get();
  }

  Slots read(Statements statements) throws SQLException {
    Slots slots =
        statements.first("slots", row -> new Slots(row.getInt(1), row.getInt(2))).orElseThrow();
    current.accumulateAndGet(slots.current(), Math::max);
    return slots;
  }

  Layout layout() throws SQLException {
    Layout layout = readers.read(Ring::layoutOf);
    current.accumulateAndGet(layout.current().number(), Math::max);
    return layout;
  }

  private static Layout layoutOf(Statements statements) throws SQLException {
    return LayoutReader.join(statements.list("layout", LayoutReader::read));
  }

  int dials(Dials dials) throws SQLException {
    return writer.transact(
        statements -> statements.update("set-dials", dials.slots(), Micros.of(dials.length())));
  }

  boolean seal(int slot) throws SQLException {
    boolean sealed =
        change(
            statements ->
                read(statements).canSeal(slot, layoutOf(statements).dials())
                    && statements.update("seal") > 0
                    && statements.update("open-slot", slot + 1, now()) > 0);
    if (sealed) {
      current.accumulateAndGet(slot + 1, Math::max);
    }
    return sealed;
  }

  /** The search can be long, and needs no lock: a sealed slot gains no tuple. */
  boolean markDrained(int slot) throws SQLException {
    return readers.read(
            statements -> read(statements).isSealed(slot) && !holdsUnfinished(statements, slot))
        && change(statements -> statements.update("mark-drained", slot, now()) > 0);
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
    if (!read(statements).canRecycle(slot) || holdsUnfinished(statements, slot)) {
      return false;
    }
    statements.run("recycle");
    return true;
  }

  private static boolean holdsUnfinished(Statements statements, int slot) throws SQLException {
    return statements.first("has-unfinished", row -> true, slot).isPresent();
  }

  private long now() {
    return Micros.of(clock.instant());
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
