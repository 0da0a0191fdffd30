package dev.linden.torture.node;

import dev.linden.Claim;
import dev.linden.Settlement;
import dev.linden.Space;
import dev.linden.torture.history.Found;
import dev.linden.torture.history.Held;
import dev.linden.torture.history.Item;
import dev.linden.torture.history.Query;
import dev.linden.torture.history.Terms;
import dev.linden.torture.history.Verb;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;

/** Takes claims and settles them, well and badly. For one thread. */
final class Claimant {

  private record Holding(Claim claim, Held held, long until) {}

  private final Space space;
  private final Recorder recorder;
  private final Dice dice;
  private final Books books;
  private final Queue<Holding> kept = new PriorityQueue<>(Comparator.comparingLong(Holding::until));

  Claimant(Space space, Recorder recorder, Dice dice, Books books) {
    this.space = space;
    this.recorder = recorder;
    this.dice = dice;
    this.books = books;
  }

  /** Settles most claims at once. A few are kept past their lease, renewed or not. */
  void take() {
    for (Holding holding : take(dice.query(dice.claimedKind(), 8))) {
      if (dice.percent(1)) {
        if (dice.percent(60)) {
          holding.claim.detach();
        }
        kept.add(new Holding(holding.claim, holding.held, recorder.now() + dice.below(5_000_000)));
      } else {
        settle(holding);
      }
    }
    while (!kept.isEmpty() && kept.element().until < recorder.now()) {
      settle(kept.remove());
    }
  }

  /** Completes what it has kept and what it finds, putting nothing. */
  void drain() {
    List<Holding> holdings = new ArrayList<>(kept);
    kept.clear();
    holdings.addAll(take(new Query(dice.claimedKind(), null, 20)));
    for (Holding holding : holdings) {
      writing(Verb.DONE, holding).run(holding.claim::done);
      holding.claim.detach();
    }
  }

  private List<Holding> take(Query query) {
    List<Holding> holdings = new ArrayList<>();
    Recorder.Pending take = recorder.searching(Verb.TAKE, query);
    take.attempt(
        () -> {
          List<Claim> claims = space.take(Client.take(query, take).waiting(dice.waiting()));
          take.found(claims.stream().map(claim -> Found.of(claim.entry())).toList());
          for (Claim claim : claims) {
            holdings.add(new Holding(claim, new Held(Item.nameOf(claim), take.id()), 0));
          }
        });
    return holdings;
  }

  private void settle(Holding holding) {
    Claim claim = holding.claim;
    if (dice.percent(10)) {
      writing(Verb.EXTEND, holding).run(() -> claim.extend(Terms.LEASE));
    }
    int roll = dice.below(100);
    boolean ended;
    if (roll < 6) {
      ended = writing(Verb.FAIL, holding).run(() -> claim.fail("as the dice say"));
    } else if (roll < 12) {
      ended = writing(Verb.RELEASE, holding).run(claim::release);
    } else {
      ended = complete(holding);
    }
    if (ended && dice.percent(5)) {
      complete(holding); // A repeat, or a stale done: neither may change anything.
    }
    claim.detach();
  }

  private boolean complete(Holding holding) {
    List<Item> puts = dice.products();
    boolean enlisted = dice.percent(15);
    Settlement.Done done = new Settlement.Done(List.of(holding.claim.receipt()), Item.tuples(puts));
    Recorder.Pending operation = recorder.writing(Verb.DONE, List.of(holding.held), puts, enlisted);
    return enlisted
        ? books.transact(
            operation,
            connection -> {
              space.in(connection).done(done);
              return List.of();
            })
        : operation.run(() -> space.settle(done));
  }

  private Recorder.Pending writing(Verb verb, Holding holding) {
    return recorder.writing(verb, List.of(holding.held), List.of(), false);
  }
}
