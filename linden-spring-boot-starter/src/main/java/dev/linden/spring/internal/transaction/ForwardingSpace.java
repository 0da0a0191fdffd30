package dev.linden.spring.internal.transaction;

import dev.linden.Announcement;
import dev.linden.Claim;
import dev.linden.Dials;
import dev.linden.Enlisted;
import dev.linden.Entry;
import dev.linden.Filter;
import dev.linden.Limit;
import dev.linden.Presence;
import dev.linden.Put;
import dev.linden.Reason;
import dev.linden.Receipt;
import dev.linden.RingStatus;
import dev.linden.Schedule;
import dev.linden.Space;
import dev.linden.Stats;
import dev.linden.Step;
import dev.linden.Take;
import dev.linden.TakeAll;
import dev.linden.Template;
import dev.linden.Transaction;
import dev.linden.Tuple;
import dev.linden.Watch;
import dev.linden.Watcher;
import dev.linden.Worker;
import java.sql.Connection;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** The methods of a space that never join a transaction. */
abstract class ForwardingSpace implements Space {

  final Space space;

  ForwardingSpace(Space space) {
    this.space = space;
  }

  /** Its request must be committed now, or no reply could come. */
  @Override
  public Optional<Entry> call(Tuple request, Duration wait) {
    return space.call(request, wait);
  }

  /** It has a commit of its own. */
  @Override
  public Transaction transaction() {
    return space.transaction();
  }

  /** It has a commit of its own. */
  @Override
  public List<Put> offerOnce(String request, List<Tuple> tuples) {
    return space.offerOnce(request, tuples);
  }

  @Override
  public CompletableFuture<List<Claim>> takeAllAsync(TakeAll take) {
    return space.takeAllAsync(take);
  }

  @Override
  public Watch watch(Template template, String bookmark, Watcher watcher) {
    return space.watch(template, bookmark, watcher);
  }

  @Override
  public Enlisted in(Connection connection) {
    return space.in(connection);
  }

  @Override
  public List<Entry> read(Template template, int max, Duration wait) {
    return space.read(template, max, wait);
  }

  @Override
  public CompletableFuture<List<Entry>> readAsync(Template template, int max, Duration wait) {
    return space.readAsync(template, max, wait);
  }

  @Override
  public List<Entry> consume(Take take) {
    return space.consume(take);
  }

  @Override
  public CompletableFuture<List<Entry>> consumeAsync(Take take) {
    return space.consumeAsync(take);
  }

  @Override
  public List<Receipt> lost(List<Receipt> receipts) {
    return space.lost(receipts);
  }

  @Override
  public Worker.Builder worker(String name) {
    return space.worker(name);
  }

  @Override
  public Announcement announce(String name, Template template, int rank) {
    return space.announce(name, template, rank);
  }

  @Override
  public List<Presence> workers() {
    return space.workers();
  }

  @Override
  public Optional<Entry> find(UUID id) {
    return space.find(id);
  }

  @Override
  public Stream<Entry> list(Filter filter) {
    return space.list(filter);
  }

  @Override
  public long count(Filter filter) {
    return space.count(filter);
  }

  @Override
  public List<Step> audit(UUID id) {
    return space.audit(id);
  }

  @Override
  public Stream<Step> audit(Template template) {
    return space.audit(template);
  }

  @Override
  public Watch watch(Template template, Watcher watcher) {
    return space.watch(template, watcher);
  }

  @Override
  public Stats stats() {
    return space.stats();
  }

  @Override
  public List<Reason> why(UUID id) {
    return space.why(id);
  }

  @Override
  public long cancel(Filter filter) {
    return space.cancel(filter);
  }

  @Override
  public long redrive(Filter filter) {
    return space.redrive(filter);
  }

  @Override
  public long erase(Filter filter) {
    return space.erase(filter);
  }

  @Override
  public void limit(Limit limit) {
    space.limit(limit);
  }

  @Override
  public boolean unlimit(Template template) {
    return space.unlimit(template);
  }

  @Override
  public boolean resume(Template template) {
    return space.resume(template);
  }

  @Override
  public List<Limit> limits() {
    return space.limits();
  }

  @Override
  public void schedule(Schedule schedule) {
    space.schedule(schedule);
  }

  @Override
  public boolean unschedule(String name) {
    return space.unschedule(name);
  }

  @Override
  public List<Schedule> schedules() {
    return space.schedules();
  }

  @Override
  public RingStatus ring() {
    return space.ring();
  }

  @Override
  public void dials(Dials dials) {
    space.dials(dials);
  }

  @Override
  public void close() {
    space.close();
  }
}
