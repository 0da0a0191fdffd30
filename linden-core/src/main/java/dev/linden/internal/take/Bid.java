package dev.linden.internal.take;

import dev.linden.internal.gate.Passage;
import dev.linden.internal.life.Item;
import dev.linden.internal.store.LogKey;
import dev.linden.internal.store.StepRow;
import dev.linden.internal.store.Unit;
import dev.linden.internal.write.Write;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One commit of claims for one waiter, from the reserving of its tuples to the outcome. */
final class Bid {

  final List<Write> writes = new ArrayList<>();
  final List<Item> won = new ArrayList<>();
  @Nullable RuntimeException failure;

  /** Whether another node was quicker. */
  boolean raced;

  /** Whether it is for work that is quick, and may be done somewhat out of order. */
  final boolean mayShare;

  private final Sight sight;
  private final LogKey fence;
  private @Nullable Passage passage;
  private @Nullable Write joined;
  private boolean opened;

  /**
   * For the tuples of a pick. Those under limits go together, with their groups' log entries, and
   * so do all for a waiter that keeps order.
   */
  Bid(Waiter waiter, Pick pick, Sight sight, long now) {
    this.sight = sight;
    this.fence = sight.gates().fence();
    this.mayShare = waiter.take.ahead() > 0 && pick.isPlain();
    List<Write> bound = new ArrayList<>();
    boolean limited = false;
    for (Item item : pick.items) {
      sight.matcher.reserve(item);
      sight.quarantine.enter(item, waiter, now);
      boolean underLimit = pick.passage.isLimited(item.id());
      limited |= underLimit;
      // A claim can lose to a carry, which leaves its tuple ready: later ones must not overtake it.
      (underLimit || waiter.keepsOrder() ? bound : writes)
          .add(waiter.claim(item, now).unless(fence));
    }
    pick.passage.pass();
    if (limited) {
      passage = pick.passage;
      joined = pick.passage.join(bound);
      writes.add(joined);
    } else if (bound.size() > 1) {
      writes.add(Write.together(bound, List.of(), Long.MAX_VALUE));
    } else {
      writes.addAll(bound);
    }
  }

  /** For a tuple that is put in the same commit. */
  Bid(Waiter waiter, Item put, Sight sight, long now) {
    this.sight = sight;
    this.fence = sight.gates().fence();
    this.mayShare = false;
    StepRow step = waiter.step(put, now);
    writes.add(
        new Write(
            Unit.of(List.of(put.row()), List.of(step)).unless(fence), List.of(put.after(step))));
  }

  /**
   * Digests the outcomes. Returns whether other waiters may now take what they could not before.
   */
  boolean end() {
    writes.forEach(this::end);
    if (passage != null && joined != null) {
      passage.end(joined.won());
      won.sort(Comparator.comparing(item -> item.row().position()));
    }
    return opened;
  }

  private void end(Write write) {
    failure = write.failure() != null ? write.failure() : failure;
    raced |= write.conflicted();
    for (Item item : write.items()) {
      sight.matcher.unreserve(item);
      if (write.won()) {
        won.add(item);
      } else {
        opened |= sight.quarantine.leave(item.id());
        if (!wasBeaten(write)) {
          sight.view.recheck(item.id(), item.version() - 1);
        }
      }
    }
  }

  /**
   * Only a lone step that was judged by today's limits is known to have met a rival's, of which the
   * feed will tell.
   */
  private boolean wasBeaten(Write write) {
    return write.conflicted()
        && write.items().size() == 1
        && !write.equals(joined)
        && fence.equals(sight.gates().fence());
  }
}
