package dev.linden.internal.claim;

import dev.linden.Claim;
import dev.linden.Entry;
import dev.linden.Receipt;
import dev.linden.Space;
import dev.linden.Tuple;
import dev.linden.internal.life.Item;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** A claim that was won on this node. */
final class Hold implements Claim {

  private final Space space;
  private final Holds holds;
  private final Executor callbacks;
  private final Item taken;
  private final Receipt receipt;
  private volatile Item latest;
  private volatile boolean lost;
  private @Nullable Runnable onLost;

  Hold(Space space, Holds holds, Executor callbacks, Item taken) {
    this.holds = holds;
    this.space = space;
    this.callbacks = callbacks;
    this.taken = taken;
    this.latest = taken;
    this.receipt = new Receipt(taken.id(), taken.last().token());
  }

  /** The tuple at the last step that this node knows of the claim. */
  Item latest() {
    return latest;
  }

  synchronized void extended(Item item) {
    if (item.version() > latest.version()) {
      latest = item;
    }
  }

  synchronized void lose() {
    if (!lost) {
      lost = true;
      if (onLost != null) {
        callbacks.execute(onLost);
      }
    }
  }

  @Override
  public synchronized void onLost(Runnable action) {
    Runnable earlier = onLost;
    if (lost) {
      callbacks.execute(action);
    } else if (earlier == null) {
      onLost = action;
    } else {
      onLost =
          () -> {
            callbacks.execute(earlier);
            action.run();
          };
    }
  }

  @Override
  public void detach() {
    holds.detach(this);
  }

  @Override
  public boolean isLost() {
    return lost;
  }

  @Override
  public Entry entry() {
    return taken.entry(taken.last().at());
  }

  @Override
  public Tuple tuple() {
    return taken.tuple();
  }

  @Override
  public Receipt receipt() {
    return receipt;
  }

  @Override
  public Space space() {
    return space;
  }

  @Override
  public String toString() {
    return "claim on " + receipt.tuple(); // Not the receipt, which would then end up in logs.
  }
}
