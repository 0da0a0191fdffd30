package dev.linden.internal.take;

import dev.linden.internal.life.Item;
import dev.linden.internal.match.Refill;
import dev.linden.internal.match.View;
import dev.linden.internal.store.Page;
import dev.linden.internal.store.Position;
import dev.linden.internal.store.Store;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One refill of a desk that is {@link Sharing}. It is begun and ended under the dispatcher's lock.
 */
final class Deal {

  private final Desk desk;
  private final View view;
  private final Refill refill;
  private final View.Trip trip;
  private final Sharing.@Nullable Review review;
  private Dealer.@Nullable Share share;
  private List<Item> items = List.of();
  private Position end;

  Deal(Desk desk, Sight sight, long now) {
    this.desk = desk;
    view = sight.view;
    refill = sight.matcher.beginShare(desk.lineup);
    trip = view.begin();
    review = desk.sharing.review(refill, now);
    end = refill.after();
  }

  void read(Store store, Dealer dealer) {
    boolean goOn = review == null || review.read(store);
    share =
        goOn ? dealer.deal(desk.key.template(), refill.scan(store.now() + Errands.SLACK)) : null;
    if (share != null) {
      Page page = store.scan(refill.scan(store.now() + Errands.SLACK).from(share.after()));
      items = page.rows().stream().map(Item::of).toList();
      end = Position.min(share.end(), page.end(Position.END));
    }
  }

  void end(long now) {
    desk.sharing.dealt(refill, review, share, now);
    view.refilled(trip, refill, items, end, now);
  }
}
