package dev.linden.internal.take;

import dev.linden.internal.life.Item;
import dev.linden.internal.match.Refill;
import dev.linden.internal.match.View;
import dev.linden.internal.store.Page;
import dev.linden.internal.store.Position;
import dev.linden.internal.store.Scan;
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
  final View.Trip trip;
  private final Dealer.@Nullable Share rest;
  private final @Nullable Review review;
  private Dealer.@Nullable Share share;
  private List<Item> items = List.of();
  private Position end;

  Deal(Desk desk, Sight sight, long now) {
    this.desk = desk;
    view = sight.view;
    refill = sight.matcher.beginShare(desk.lineup);
    trip = view.begin();
    review = desk.sharing.review(refill, now);
    rest = desk.sharing.rest(refill);
    end = refill.after();
  }

  void read(Store store, Dealer dealer) {
    Scan scan = refill.scan(store.now() + Errands.SLACK);
    boolean goOn = review == null || review.read(store);
    share = !goOn ? null : rest != null ? rest : dealer.deal(desk.key.template(), scan);
    if (share != null) {
      Page page = store.scan(scan.from(share.after()));
      Position reached = Position.min(share.end(), page.end(Position.END));
      items =
          page.rows().stream()
              .filter(row -> !row.tuple().position().isAfter(reached))
              .map(Item::of)
              .toList();
      end = reached;
    }
  }

  void end(long now) {
    // A share is counted in tuples of any state. One plain scan gets past a long run of delayed
    // ones.
    boolean sparse =
        share != null
            && rest == null
            && end.equals(share.end())
            && items.size() < refill.limit() / 4;
    desk.sharing.dealt(refill, review, share, end, now);
    if (sparse) {
      desk.sharing.windUp(now);
    }
    view.refilled(trip, refill, items, end, now);
  }
}
