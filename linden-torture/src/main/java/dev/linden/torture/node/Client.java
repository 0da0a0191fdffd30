package dev.linden.torture.node;

import dev.linden.Entry;
import dev.linden.Space;
import dev.linden.Take;
import dev.linden.Transaction;
import dev.linden.torture.history.Found;
import dev.linden.torture.history.Held;
import dev.linden.torture.history.Item;
import dev.linden.torture.history.Kind;
import dev.linden.torture.history.Query;
import dev.linden.torture.history.Verb;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One thread's share of the workload. */
final class Client {

  private final Space space;
  private final Recorder recorder;
  private final Dice dice;
  private final Books books;
  private final Claimant claimant;

  Client(Space space, Recorder recorder, Dice dice, Books books) {
    this.space = space;
    this.recorder = recorder;
    this.dice = dice;
    this.books = books;
    this.claimant = new Claimant(space, recorder, dice, books);
  }

  /** Takes under the operation's id, which the audit then shows. */
  static Take take(Query query, Recorder.Pending operation) {
    return Take.of(query.template()).max(query.max()).as(Long.toString(operation.id()));
  }

  /** One move of the mix, in which takes can outrun puts. */
  void act() {
    int roll = dice.below(100);
    if (roll < 18) {
      recorder.put(space, dice.items(1));
    } else if (roll < 23) {
      recorder.put(space, dice.items(2 + dice.below(dice.percent(10) ? 60 : 12)));
    } else if (roll < 27) {
      List<Item> items = dice.items(1 + dice.below(3));
      books.transact(
          recorder.writing(Verb.PUT, List.of(), items, true),
          connection -> space.in(connection).offer(Item.tuples(items)));
    } else if (roll < 63) {
      claimant.take();
    } else if (roll < 78) {
      consume(dice.query(Kind.MEMO, 30));
    } else if (roll < 95) {
      read(dice.query(dice.percent(50) ? Kind.MEMO : Kind.TASK, 10));
    } else {
      transact(dice.products(), dice.percent(85));
    }
  }

  /** One move that puts nothing and leaves nothing behind. */
  void drain() {
    claimant.drain();
    consume(new Query(Kind.MEMO, null, 100));
    transact(List.of(), true);
  }

  private void consume(Query query) {
    Recorder.Pending consume = recorder.searching(Verb.CONSUME, query);
    consume.attempt(
        () -> consume.found(found(space.consume(take(query, consume).waiting(dice.waiting())))));
  }

  private void read(Query query) {
    Recorder.Pending read = recorder.searching(Verb.READ, query);
    read.attempt(
        () -> read.found(found(space.read(query.template(), query.max(), dice.waiting()))));
  }

  private static List<Found> found(List<Entry> entries) {
    return entries.stream().map(Found::of).toList();
  }

  private void transact(List<Item> puts, boolean commit) {
    List<Held> claims = new ArrayList<>();
    try (Transaction transaction = space.transaction()) {
      for (int wanted = 1 + dice.below(4); wanted > 0; wanted--) {
        takeInto(transaction, claims);
      }
      if (claims.isEmpty()) {
        return;
      } else if (commit) {
        Item.tuples(puts).forEach(transaction::put);
        recorder.writing(Verb.DONE, claims, puts, false).run(transaction::commit);
      } else {
        recorder.writing(Verb.ABORT, claims, List.of(), false).run(transaction::abort);
      }
    } catch (RuntimeException e) {
      recorder.inspect(e);
    }
  }

  private void takeInto(Transaction transaction, List<Held> claims) {
    Query query = new Query(Kind.SHARE, null, 1);
    Recorder.Pending take = recorder.searching(Verb.TAKE, query);
    take.attempt(
        () -> {
          Optional<Long> name = transaction.take(query.template(), Duration.ZERO).map(Item::nameOf);
          take.found(name.map(taken -> new Found(taken, 0)).stream().toList());
          name.ifPresent(taken -> claims.add(new Held(taken, take.id())));
        });
  }
}
