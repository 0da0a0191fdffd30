package dev.linden.internal.engine;

import dev.linden.Event;
import dev.linden.StoreException;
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
import java.util.function.Supplier;

/** The store for callers' threads, whose reads ride out a short outage. */
final class PatientStore extends ForwardingStore {

  private final Outage outage = new Outage("reading from the space");

  PatientStore(Store store) {
    super(store);
  }

  private <T> T patiently(Supplier<T> read) {
    return outage.rideOut(() -> despiteInterrupt(read));
  }

  /** A pool refuses an interrupted thread that would have to wait, and that is no outage. */
  private static <T> T despiteInterrupt(Supplier<T> read) {
    try {
      return read.get();
    } catch (StoreException e) {
      if (!Thread.interrupted()) {
        throw e;
      }
      try {
        return read.get();
      } finally {
        Thread.currentThread().interrupt();
      }
    }
  }

  @Override
  public Cursor cursor() {
    return patiently(() -> super.cursor());
  }

  @Override
  public Cursor origin() {
    return patiently(() -> super.origin());
  }

  @Override
  public FeedPage follow(Cursor cursor, boolean own) {
    return patiently(() -> super.follow(cursor, own));
  }

  @Override
  public Page scan(Scan scan) {
    return patiently(() -> super.scan(scan));
  }

  @Override
  public Page find(List<UUID> ids) {
    return patiently(() -> super.find(ids));
  }

  @Override
  public List<StepRow> steps(List<StepKey> keys) {
    return patiently(() -> super.steps(keys));
  }

  @Override
  public Map<Event, Long> endings() {
    return patiently(() -> super.endings());
  }

  @Override
  public List<LogEntry> log(String name, long from, int limit) {
    return patiently(() -> super.log(name, from, limit));
  }

  @Override
  public Map<String, LogEntry> latest(List<String> names) {
    return patiently(() -> super.latest(names));
  }

  @Override
  public Layout layout() {
    return patiently(() -> super.layout());
  }
}
