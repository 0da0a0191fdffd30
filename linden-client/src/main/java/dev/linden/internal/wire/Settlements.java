package dev.linden.internal.wire;

import static dev.linden.internal.wire.Terms.ERROR;
import static dev.linden.internal.wire.Terms.LEASE;
import static dev.linden.internal.wire.Terms.RECEIPT;
import static dev.linden.internal.wire.Terms.RECEIPTS;

import dev.linden.Claim;
import dev.linden.Receipt;
import dev.linden.Settlement;
import dev.linden.Tuple;
import dev.linden.internal.value.Limits;
import dev.linden.internal.value.Text;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;

/** Settlements as messages. */
public final class Settlements {
  private static final Field<List<Tuple>> PUT = new Field<>("put", Terms.A_TUPLE.list());
  private static final Field<Boolean> DEAD = new Field<>("dead", Codec.TRUTH);
  private static final Field<Duration> DELAY = new Field<>("delay", Terms.DURATION);
  private static final Field<Action> ACTION = new Field<>("action", Codec.word(Action.class));

  /** The ways to settle, each of which has a route too. */
  public enum Action {
    DONE,
    FAIL,
    RELEASE,
    EXTEND;

    List<Field<?>> fields() {
      return switch (this) {
        case DONE -> List.of(RECEIPTS, RECEIPT, PUT);
        case FAIL -> List.of(RECEIPTS, RECEIPT, ERROR, DEAD);
        case RELEASE -> List.of(RECEIPTS, RECEIPT, DELAY);
        case EXTEND -> List.of(RECEIPTS, RECEIPT, LEASE);
      };
    }

    /** One settlement for a done, and otherwise one for each receipt. */
    public List<Settlement> of(Message message) {
      List<Receipt> receipts = receipts(message);
      return switch (this) {
        case DONE -> List.of(new Settlement.Done(receipts, message.get(PUT, List.of())));
        case FAIL -> {
          String error = Text.clean(message.get(ERROR, "failed"));
          yield each(receipts, one -> new Settlement.Fail(one, error, message.get(DEAD, false)));
        }
        case RELEASE ->
            each(receipts, one -> new Settlement.Release(one, message.get(DELAY, Duration.ZERO)));
        case EXTEND -> each(receipts, one -> new Settlement.Extend(one, message.find(LEASE)));
      };
    }
  }

  public static final Field<List<Settlement>> SETTLEMENTS =
      new Field<>(
          "settlements",
          Message.closed(List.of(ACTION, RECEIPTS, RECEIPT, PUT, ERROR, DEAD, DELAY, LEASE))
              .as(Settlements::one, Settlements::of)
              .list());

  public static final Field<List<Settlement.Result>> RESULTS =
      new Field<>("results", Codec.word(Settlement.Result.class).list());

  private Settlements() {}

  /** What gives claims back, with their attempts refunded. */
  public static List<Settlement> releasing(List<Claim> claims) {
    return claims.stream()
        .<Settlement>map(claim -> new Settlement.Release(claim.receipt(), Duration.ZERO))
        .toList();
  }

  private static List<Receipt> receipts(Message message) {
    Receipt one = message.find(RECEIPT);
    if (one != null && message.find(RECEIPTS) != null) {
      throw new IllegalArgumentException("give \"receipts\" or \"receipt\", not both");
    }
    List<Receipt> receipts = one == null ? message.get(RECEIPTS) : List.of(one);
    Limits.positive("the number of receipts", receipts.size());
    return receipts;
  }

  private static List<Settlement> each(List<Receipt> receipts, Function<Receipt, Settlement> make) {
    return receipts.stream().distinct().map(make).toList();
  }

  private static Settlement one(Message message) {
    List<Settlement> settlements = message.get(ACTION).of(message);
    if (settlements.size() > 1) {
      throw new IllegalArgumentException("only a done can have several receipts here");
    }
    return settlements.get(0);
  }

  private static Message of(Settlement settlement) {
    Message message = RECEIPTS.is(settlement.receipts());
    if (settlement instanceof Settlement.Fail fail) {
      return message.with(ACTION, Action.FAIL).with(ERROR, fail.error()).with(DEAD, fail.dead());
    } else if (settlement instanceof Settlement.Release release) {
      return message.with(ACTION, Action.RELEASE).with(DELAY, release.delay());
    } else if (settlement instanceof Settlement.Extend extend) {
      return message.with(ACTION, Action.EXTEND).with(LEASE, extend.lease());
    }
    List<Tuple> puts = ((Settlement.Done) settlement).puts();
    return message.with(ACTION, Action.DONE).with(PUT, puts.isEmpty() ? null : puts);
  }
}
