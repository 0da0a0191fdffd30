package dev.linden.internal.claim;

import dev.linden.Event;
import dev.linden.Receipt;
import dev.linden.internal.life.Item;
import dev.linden.internal.store.Change;
import dev.linden.internal.store.StepRow;
import java.util.Collection;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The claims that this node keeps alive. Thread-safe. */
public final class Holds {

  private final Map<UUID, Hold> holds = new ConcurrentHashMap<>();
  private final Handouts handouts = new Handouts();

  void add(Hold hold) {
    Hold earlier = holds.put(hold.id(), hold);
    if (earlier != null) {
      earlier.lose();
    }
  }

  Collection<Hold> all() {
    return holds.values();
  }

  /** The tuple as this node last saw it under that claim, which saves reading it. */
  @Nullable Item latest(Receipt receipt) {
    Hold hold = holds.get(receipt.tuple());
    return hold != null && hold.receipt().token() == receipt.token() ? hold.latest() : null;
  }

  /** The same, or else as it was handed out. */
  @Nullable Item lastSeen(Receipt receipt, long now) {
    Item held = latest(receipt);
    return held != null ? held : handouts.remove(receipt, now);
  }

  /** Renews the claim no longer, if it did. */
  void detach(Hold hold) {
    end(hold, false);
    handouts.add(hold.receipt(), hold.latest());
  }

  /** Whether the claim lives on although its lease may have run out, as when the store was busy. */
  public boolean renews(StepRow claim, long now) {
    return now < claim.cutoff() && latest(new Receipt(claim.tuple(), claim.token())) != null;
  }

  /** A tuple has been read or written. */
  public void saw(Item item) {
    Hold hold = holds.get(item.id());
    StepRow step = item.last();
    if (hold == null || item.version() <= hold.latest().version()) {
      return;
    }
    boolean sameClaim = step.token() == hold.receipt().token();
    if (sameClaim && step.event().isClaim()) {
      hold.extended(item);
    } else {
      end(hold, !sameClaim);
    }
  }

  /**
   * The feed, which has no tokens, tells of a step by another node or in a caller's transaction.
   */
  public void heard(Change change) {
    Hold hold = holds.get(change.tuple());
    Event event = change.event();
    if (hold != null
        && change.number() > hold.latest().last().number()
        && event != Event.EXTENDED
        && !change.carried()) {
      end(hold, event != Event.DONE && event != Event.FAILED && event != Event.RELEASED);
    }
  }

  void end(Hold hold, boolean lost) {
    if (holds.remove(hold.id(), hold) && lost) {
      hold.lose();
    }
  }
}
