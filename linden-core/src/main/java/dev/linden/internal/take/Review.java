package dev.linden.internal.take;

import dev.linden.StoreException;
import dev.linden.internal.store.Page;
import dev.linden.internal.store.Position;
import dev.linden.internal.store.Scan;
import dev.linden.internal.store.Store;
import org.slf4j.LoggerFactory;

/**
 * A look at whether the pages that a {@link Sharing} desk passed over a while ago are all taken.
 */
final class Review {

  private final Scan passed;
  private final Position old;
  private Position clearUpTo;

  /** Looks from the start of {@code passed} up to {@code old}. */
  Review(Scan passed, Position old) {
    this.passed = passed;
    this.old = old;
    this.clearUpTo = passed.after();
  }

  /** Returns whether they are. */
  boolean read(Store store) {
    tidy(store);
    Page page =
        store.scan(
            new Scan(
                Scan.Scope.DUE,
                passed.mask(),
                passed.after(),
                store.now() + Errands.SLACK,
                1,
                false));
    boolean clear = page.rows().isEmpty() || page.last().tuple().position().isAfter(old);
    clearUpTo = clear ? old : clearUpTo;
    return clear;
  }

  Position clearUpTo() {
    return clearUpTo;
  }

  /** Spares a scan the look at each tuple that the others have finished. It may fail. */
  static void tidy(Store store) {
    try {
      store.tidy();
    } catch (StoreException e) {
      LoggerFactory.getLogger(Review.class).debug("going on without tidying", e);
    }
  }
}
