package dev.linden.internal.claim;

import dev.linden.Event;
import dev.linden.Receipt;
import dev.linden.Settlement;
import dev.linden.Tuple;
import dev.linden.internal.life.Item;
import dev.linden.internal.life.Lifecycle;
import dev.linden.internal.store.StepRow;
import dev.linden.internal.write.Write;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a settlement comes to, given how its tuples stand.
 *
 * @param write what must win for the result to hold; null if the claims are over already
 */
record Ruling(Settlement.Result result, @Nullable Write write) {

  /** Makes the rows for what a claim puts, less the duplicates. */
  interface Producer {
    List<Item> produce(List<Tuple> tuples, String by, UUID cause);
  }

  private static final Ruling LOST = new Ruling(Settlement.Result.LOST, null);

  /**
   * Rules on a settlement.
   *
   * @param items the receipts' tuples, in order, less the unknown ones
   * @param isLive whether a claim that has not been settled or lapsed may still be
   */
  static Ruling of(
      Settlement settlement,
      List<Item> items,
      Predicate<StepRow> isLive,
      Producer producer,
      long now) {
    List<Receipt> receipts = settlement.receipts();
    if (items.size() < receipts.size()) {
      return LOST;
    }
    int live = 0;
    int repeated = 0;
    for (int i = 0; i < items.size(); i++) {
      StepRow last = items.get(i).last();
      if (last.token() != 0 && last.token() == receipts.get(i).token()) {
        live += last.event().isClaim() && isLive.test(last) ? 1 : 0;
        repeated += leadsTo(settlement, last.event()) ? 1 : 0;
      }
    }
    if (live == items.size()) {
      Write write = write(settlement, items, producer, now);
      return new Ruling(result(write.items().get(0).last().event()), write);
    }
    return repeated == items.size() ? new Ruling(result(items.get(0).last().event()), null) : LOST;
  }

  void addWrite(List<Write> writes) {
    if (write != null) {
      writes.add(write);
    }
  }

  private static boolean leadsTo(Settlement settlement, Event event) {
    return switch (event) {
      case DONE -> settlement instanceof Settlement.Done;
      case FAILED -> settlement instanceof Settlement.Fail fail && !fail.dead();
      case DEAD -> settlement instanceof Settlement.Fail;
      case RELEASED -> settlement instanceof Settlement.Release;
      default -> false;
    };
  }

  private static Settlement.Result result(Event event) {
    return switch (event) {
      case DONE -> Settlement.Result.DONE;
      case FAILED -> Settlement.Result.FAILED;
      case DEAD -> Settlement.Result.DEAD;
      case RELEASED -> Settlement.Result.RELEASED;
      default -> Settlement.Result.EXTENDED;
    };
  }

  private static Write write(Settlement settlement, List<Item> items, Producer producer, long now) {
    Item item = items.get(0);
    if (settlement instanceof Settlement.Fail fail) {
      return Write.step(
          item,
          Lifecycle.fail(
              item, fail.error(), fail.dead(), ThreadLocalRandom.current().nextDouble(), now));
    } else if (settlement instanceof Settlement.Release release) {
      return Write.step(item, Lifecycle.release(item.last(), release.delay(), now));
    } else if (settlement instanceof Settlement.Extend extend) {
      return Write.step(item, Lifecycle.extend(item.last(), extend.lease(), now));
    }
    List<Tuple> tuples = ((Settlement.Done) settlement).puts();
    if (items.size() == 1 && tuples.isEmpty()) {
      return Write.step(item, Lifecycle.done(item.last(), List.of(), now));
    }
    List<Item> puts = producer.produce(tuples, Objects.requireNonNull(item.last().by()), item.id());
    List<Item> after = new ArrayList<>();
    for (Item claimed : items) {
      List<UUID> produced = after.isEmpty() ? puts.stream().map(Item::id).toList() : List.of();
      after.add(claimed.after(Lifecycle.done(claimed.last(), produced, now)));
    }
    after.addAll(puts);
    return Write.of(after);
  }
}
