package dev.linden.internal.engine;

import dev.linden.Event;
import dev.linden.internal.store.Cursor;
import dev.linden.internal.store.FeedPage;
import dev.linden.internal.store.ForwardingStore;
import dev.linden.internal.store.Layout;
import dev.linden.internal.store.LogEntry;
import dev.linden.internal.store.Page;
import dev.linden.internal.store.Scan;
import dev.linden.internal.store.StepKey;
import dev.linden.internal.store.StepRow;
import dev.linden.internal.store.Store;
import dev.linden.internal.thread.Outage;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** The store for callers' threads, whose reads ride out a short outage. */
final class PatientStore extends ForwardingStore {

  private final Outage outage = new Outage("reading from the space");

  PatientStore(Store store) {
    super(store);
  }

  @Override
  public Cursor cursor() {
    return outage.rideOut(() -> super.cursor());
  }

  @Override
  public Cursor origin() {
    return outage.rideOut(() -> super.origin());
  }

  @Override
  public FeedPage follow(Cursor cursor, boolean own) {
    return outage.rideOut(() -> super.follow(cursor, own));
  }

  @Override
  public Page scan(Scan scan) {
    return outage.rideOut(() -> super.scan(scan));
  }

  @Override
  public Page find(List<UUID> ids) {
    return outage.rideOut(() -> super.find(ids));
  }

  @Override
  public List<StepRow> steps(List<StepKey> keys) {
    return outage.rideOut(() -> super.steps(keys));
  }

  @Override
  public Map<Event, Long> endings() {
    return outage.rideOut(() -> super.endings());
  }

  @Override
  public List<LogEntry> log(String name, long from, int limit) {
    return outage.rideOut(() -> super.log(name, from, limit));
  }

  @Override
  public Map<String, LogEntry> latest(List<String> names) {
    return outage.rideOut(() -> super.latest(names));
  }

  @Override
  public Layout layout() {
    return outage.rideOut(() -> super.layout());
  }
}
