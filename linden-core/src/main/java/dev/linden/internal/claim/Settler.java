package dev.linden.internal.claim;

import dev.linden.ClaimLostException;
import dev.linden.Receipt;
import dev.linden.Settlement;
import dev.linden.internal.life.Fetch;
import dev.linden.internal.life.Item;
import dev.linden.internal.store.Change;
import dev.linden.internal.store.Enlistment;
import dev.linden.internal.store.LogEntry;
import dev.linden.internal.store.Outcome;
import dev.linden.internal.store.StepRow;
import dev.linden.internal.store.Store;
import dev.linden.internal.write.Committer;
import dev.linden.internal.write.Keys;
import dev.linden.internal.write.Mint;
import dev.linden.internal.write.Write;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Carries out settlements. One that loses its race reads the tuple again: the same claim, since
 * extended, takes the next number; the same ending is a success; all else is a lost claim.
 */
public final class Settler {

  private final Store store;
  private final Committer committer;
  private final Mint mint;
  private final Keys keys;
  private final Holds holds;

  public Settler(Store store, Committer committer, Mint mint, Keys keys, Holds holds) {
    this.keys = keys;
    this.store = store;
    this.committer = committer;
    this.mint = mint;
    this.holds = holds;
  }

  public List<Settlement.Result> settleEach(List<Settlement> settlements) {
    long calledAt = store.now();
    List<Ruling> rulings = rule(settlements, true, null, calledAt);
    List<Ruling> sent = List.copyOf(rulings);
    while (true) {
      committer.commit(sent.stream().map(Ruling::write).filter(Objects::nonNull).toList());
      List<Integer> beaten =
          IntStream.range(0, rulings.size())
              .filter(i -> wasBeaten(rulings.get(i)))
              .boxed()
              .toList();
      if (beaten.isEmpty()) {
        return rulings.stream().map(Ruling::result).toList();
      }
      sent = rule(beaten.stream().map(settlements::get).toList(), false, null, calledAt);
      for (int i = 0; i < beaten.size(); i++) {
        rulings.set(beaten.get(i), sent.get(i));
      }
    }
  }

  private static boolean wasBeaten(Ruling ruling) {
    return ruling.write() != null && ruling.write().outcome() != Outcome.WON;
  }

  /** Completes claims in a caller's transaction, or dooms it. */
  public void complete(Settlement.Done done, Enlistment enlistment) {
    long calledAt = store.now();
    List<Object> beaten = List.of();
    for (boolean first = true; ; first = false) {
      Write write = rule(List.of(done), first, enlistment, calledAt).get(0).write();
      // A repeat is no success here, since the caller's own effects would then happen twice. A
      // rival that only this transaction can see is such a repeat.
      if (write == null || wanted(write).equals(beaten)) {
        enlistment.doom();
        throw new ClaimLostException(done.receipts());
      }
      Outcome outcome = write.appendTo(enlistment, store);
      if (outcome == Outcome.WON) {
        return;
      }
      beaten = outcome == Outcome.CONFLICT ? wanted(write) : List.of();
    }
  }

  /** The keys that a write could lose the race for. */
  private static List<Object> wanted(Write write) {
    return Stream.<Object>concat(
            write.unit().steps().stream().map(step -> Change.version(step.slot(), step.number())),
            write.unit().entries().stream().map(LogEntry::name))
        .toList();
  }

  private List<Ruling> rule(
      List<Settlement> settlements,
      boolean fromMemory,
      @Nullable Enlistment enlistment,
      long calledAt) {
    Map<UUID, Item> read = new HashMap<>();
    Set<UUID> unknown = new LinkedHashSet<>();
    for (Settlement settlement : settlements) {
      for (Receipt receipt : settlement.receipts()) {
        Item item = fromMemory ? holds.latest(receipt) : null;
        if (item == null) {
          unknown.add(receipt.tuple());
        } else {
          read.put(receipt.tuple(), item);
        }
      }
    }
    Map<UUID, Item> fetched = Fetch.all(store, List.copyOf(unknown));
    fetched.values().forEach(holds::saw);
    read.putAll(fetched);
    // A lease is judged as of the call: time spent waiting for the store is not the holder's fault.
    Predicate<StepRow> isLive = claim -> calledAt < claim.due() || holds.renews(claim, calledAt);
    long now = store.now();
    Ruling.Producer producer =
        (tuples, by, cause) -> {
          List<Item> puts = mint.mint(tuples, by, cause);
          return Keys.any(puts) ? keys.check(puts, enlistment).fresh() : puts;
        };
    List<Ruling> rulings = new ArrayList<>(settlements.size());
    for (Settlement settlement : settlements) {
      List<Item> items = new ArrayList<>(1);
      for (Receipt receipt : settlement.receipts()) {
        Item item = read.get(receipt.tuple());
        if (item != null) {
          items.add(item);
        }
      }
      rulings.add(Ruling.of(settlement, items, isLive, producer, now));
    }
    return rulings;
  }
}
