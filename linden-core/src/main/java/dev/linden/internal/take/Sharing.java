package dev.linden.internal.take;

import dev.linden.internal.match.Lineup;
import dev.linden.internal.match.Matcher;
import dev.linden.internal.match.Refill;
import dev.linden.internal.store.Micros;
import dev.linden.internal.store.Position;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Whether a desk gets its pages from the {@link Dealer}, as it does once it has met another node in
 * a deep backlog. Its lineup then lacks the others' pages. So it reviews those every few seconds,
 * and goes back to them if one was left lying, or when nothing else is left. Guarded by the {@link
 * Dispatcher}.
 */
final class Sharing {

  private static final long REVIEW_PAUSE = Micros.of(Duration.ofSeconds(2));

  /**
   * How long it may work off its own pages before it goes back; and how long it then stays back.
   */
  private static final long GRACE = Micros.of(Duration.ofMillis(500));

  private enum Stage {
    OFF,
    ON,
    ENDING
  }

  private Stage stage = Stage.OFF;
  private long since;

  /** The lineup is complete up to here. */
  private Position complete = Position.END;

  /** Where the frontier was at the last review. */
  private Position reviewed = Position.START;

  private Position pageEnd = Position.START;
  private Position shareEnd = Position.START;

  /** Returns whether it has begun just now. Then the lineup must give up what it holds. */
  boolean begin(Lineup lineup, long now) {
    if (stage != Stage.OFF || lineup.isComplete() || now - since < GRACE) {
      return false;
    }
    enter(Stage.ON, now);
    reviewed = lineup.head();
    return true;
  }

  boolean isOn() {
    return stage == Stage.ON;
  }

  boolean isEnding() {
    return stage == Stage.ENDING;
  }

  /** Whether it has to end at once, since its takers are too slow to get to a review or an end. */
  boolean isOverdue(long now) {
    return stage != Stage.OFF && now - since > (isOn() ? 2 * REVIEW_PAUSE : GRACE);
  }

  /** The review to make before this refill, if one is due. */
  @Nullable Review review(Refill refill, long now) {
    if (now - since < REVIEW_PAUSE) {
      return null;
    }
    Review review = new Review(refill.scan(0).from(Position.min(complete, reviewed)), reviewed);
    enter(Stage.ON, now);
    reviewed = refill.after();
    return review;
  }

  /** What is left of the last share, if its tuples were too large for one page. */
  Dealer.@Nullable Share rest(Refill refill) {
    return shareEnd.isAfter(refill.after()) && pageEnd.equals(refill.after())
        ? new Dealer.Share(pageEnd, shareEnd)
        : null;
  }

  /** No more is dealt. */
  void windUp(long now) {
    enter(Stage.ENDING, now);
  }

  /** A refill has been given a share, or none, and has read as far as {@code reached}. */
  void dealt(
      Refill refill,
      @Nullable Review review,
      Dealer.@Nullable Share share,
      Position reached,
      long now) {
    pageEnd = reached;
    shareEnd = share == null ? reached : share.end();
    if (review != null) {
      complete = review.clearUpTo();
    }
    if (share == null) {
      windUp(now);
    } else if (share.after().isAfter(refill.after())) {
      complete = Position.min(complete, refill.after());
    }
  }

  void end(Matcher matcher, Lineup lineup, long now) {
    if (!complete.equals(Position.END)) {
      matcher.rewind(lineup, complete);
    }
    complete = Position.END;
    enter(Stage.OFF, now);
  }

  private void enter(Stage next, long now) {
    stage = next;
    since = now;
  }
}
