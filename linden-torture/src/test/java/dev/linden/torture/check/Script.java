package dev.linden.torture.check;

import dev.linden.Event;
import dev.linden.Put;
import dev.linden.torture.history.Found;
import dev.linden.torture.history.Held;
import dev.linden.torture.history.History;
import dev.linden.torture.history.Item;
import dev.linden.torture.history.Kind;
import dev.linden.torture.history.Note;
import dev.linden.torture.history.Operation;
import dev.linden.torture.history.Outcome;
import dev.linden.torture.history.Query;
import dev.linden.torture.history.Terms;
import dev.linden.torture.history.Verb;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Writes a history by hand. Operations follow each other, a millisecond apart, on node 1. */
final class Script {

  private final List<Note> notes = new ArrayList<>();
  private final Map<Long, Integer> steps = new HashMap<>();
  private long now;
  private long ids;
  private long node = 1;
  private boolean enlisted;

  Script on(int node) {
    this.node = node;
    return this;
  }

  Script after(Duration pause) {
    now += TimeUnit.MICROSECONDS.convert(pause);
    return this;
  }

  /** Until every lease has run out. */
  Script later() {
    return after(Terms.LEASE.multipliedBy(2));
  }

  /** Makes the next operation in a JDBC transaction. */
  Script enlisted() {
    enlisted = true;
    return this;
  }

  long now() {
    return now;
  }

  Item item(Kind kind) {
    return new Item(++ids, kind, 0, 0, 0);
  }

  Item put(Kind kind) {
    Item item = item(kind);
    put(Outcome.OK, item);
    return item;
  }

  long put(Outcome outcome, Item... items) {
    return write(Verb.PUT, outcome, List.of(), List.of(items), List.of());
  }

  void offer(Item item, Put answer) {
    write(Verb.PUT, Outcome.OK, List.of(), List.of(item), List.of(answer));
  }

  Held take(Item item, int attempt) {
    return new Held(item.name(), search(Verb.TAKE, item.kind(), Outcome.OK, attempt, item));
  }

  long consume(Item item) {
    return search(Verb.CONSUME, item.kind(), Outcome.OK, 0, item);
  }

  void read(Kind kind, Item... found) {
    search(Verb.READ, kind, Outcome.OK, 0, found);
  }

  /** Asks for one tuple of group 0. */
  long search(Verb verb, Kind kind, Outcome outcome, int attempt, Item... items) {
    long id = call(verb, new Query(kind, 0L, 1), List.of(), List.of());
    List<Found> found = Stream.of(items).map(item -> new Found(item.name(), attempt)).toList();
    note(new Note.Reply(id, now += 500, outcome, found, List.of(), null));
    return id;
  }

  /** Begins a take that never returns. */
  void hang(Verb verb, Kind kind) {
    call(verb, new Query(kind, 0L, 1), List.of(), List.of());
  }

  /** A consuming take that lasts while something else happens. */
  void consumeDuring(Runnable meanwhile, Item item) {
    long id = call(Verb.CONSUME, new Query(item.kind(), 0L, 1), List.of(), List.of());
    meanwhile.run();
    List<Found> found = List.of(new Found(item.name(), 0));
    note(new Note.Reply(id, now += 500, Outcome.OK, found, List.of(), null));
  }

  long done(Held claim, Outcome outcome, Item... puts) {
    return write(Verb.DONE, outcome, List.of(claim), List.of(puts), List.of());
  }

  void settle(Verb verb, Held claim, Outcome outcome) {
    write(verb, outcome, List.of(claim), List.of(), List.of());
  }

  /** Takes a tuple for the first time, and completes it. */
  void finish(Item item) {
    done(take(item, 1), Outcome.OK);
  }

  /** Adds a tuple's next step to the audit. */
  void audit(Item item, Event event, long by) {
    note(new Note.Audited(item.name(), steps.merge(item.name(), 1, Integer::sum), event, by, now));
  }

  void note(Note note) {
    notes.add(note);
  }

  History history() {
    return History.of(notes);
  }

  List<String> violations(Rule rule) {
    return rule.check(new Evidence(history())).map(Violation::toString).toList();
  }

  /** By every rule. */
  List<String> violations() {
    return Checker.check(history()).violations().values().stream()
        .flatMap(List::stream)
        .map(Violation::toString)
        .toList();
  }

  private long write(
      Verb verb, Outcome outcome, List<Held> claims, List<Item> puts, List<Put> offered) {
    long id = call(verb, null, claims, puts);
    note(new Note.Reply(id, now += 500, outcome, List.of(), offered, null));
    return id;
  }

  private long call(Verb verb, Query query, List<Held> claims, List<Item> puts) {
    long id = node * Operation.IDS_PER_NODE + ++ids;
    note(new Note.Call(id, now += 500, verb, query, claims, puts, enlisted));
    enlisted = false;
    return id;
  }
}
