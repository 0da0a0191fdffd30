package dev.linden.internal.board;

import dev.linden.Bytes;
import dev.linden.internal.json.Fields;
import dev.linden.internal.store.Change;
import dev.linden.internal.store.LogEntry;
import dev.linden.internal.store.LogKey;
import dev.linden.internal.store.Micros;
import dev.linden.internal.store.Outcome;
import dev.linden.internal.store.Store;
import dev.linden.internal.store.Unit;
import dev.linden.internal.write.Committer;
import dev.linden.internal.write.Write;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One announced log, read as it grows. It is either pruned, or keeps every key so that writes can
 * be fenced by one, and then its entries name a {@link #BASE}. Thread-safe; entries are applied
 * under its lock, in order.
 */
public final class Ledger {

  /** How long what was read of a log that is pruned may be written on. */
  public static final long FRESH = Micros.of(Duration.ofMinutes(1));

  /**
   * How long an entry of such a log keeps the earlier ones: longer, so that no number is won twice.
   */
  public static final long KEPT = 2 * FRESH;

  /** The field that gives the number of the earliest entry that still counts. */
  static final String BASE = "base";

  private static final int PAGE = 1000;

  private final String name;
  private final Store store;
  private final Committer committer;
  private final boolean pruned;
  private final Consumer<Fields> apply;
  private volatile long next;

  public Ledger(
      String topic, Store store, Committer committer, boolean pruned, Consumer<Fields> apply) {
    this.name = Change.ANNOUNCED + topic;
    this.store = store;
    this.committer = committer;
    this.pruned = pruned;
    this.apply = apply;
  }

  public boolean isAnnouncedBy(Change notice) {
    return notice.number() == name.hashCode();
  }

  /** The key of the first entry that has not been read. */
  public LogKey unread() {
    return new LogKey(name, next);
  }

  public synchronized void read() {
    if (next == 0 && !pruned) {
      LogEntry last = store.latest(List.of(name)).get(name);
      if (last == null) {
        return;
      }
      next = Fields.read(last.body()).number(BASE);
    }
    List<LogEntry> entries;
    do {
      entries = store.log(name, next, PAGE);
      for (LogEntry entry : entries) {
        if (!entry.isBlank()) { // If it is, a new base follows.
          apply.accept(Fields.read(entry.body()));
        }
        next = entry.number() + 1;
      }
    } while (entries.size() == PAGE);
  }

  /**
   * Appends an entry, and applies it.
   *
   * @param change is asked, once all before is applied, for the entry, or null if none is needed
   * @return whether one was
   */
  public boolean append(Supplier<@Nullable Bytes> change) {
    while (true) {
      Write write = draft(change);
      if (write == null) {
        return false;
      }
      committer.commit(List.of(write));
      if (write.outcome() == Outcome.WON) {
        read();
        return true;
      }
    }
  }

  private synchronized @Nullable Write draft(Supplier<@Nullable Bytes> change) {
    long now = store.now();
    read();
    Bytes body = change.get();
    if (body == null) {
      return null;
    }
    Fields.read(body); // An entry too large to be read back would stop every node.
    Unit unit = Unit.of(new LogEntry(name, next, body, pruned ? now + KEPT : 0, false));
    return new Write(pruned ? unit.within(0, now + FRESH) : unit, List.of());
  }
}
