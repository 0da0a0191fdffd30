package dev.linden.internal.ring;

import dev.linden.Dials;
import dev.linden.RingStatus;
import dev.linden.internal.ring.Archiver.Progress;
import dev.linden.internal.store.Layout;
import dev.linden.internal.store.Micros;
import dev.linden.internal.store.Store;
import dev.linden.internal.write.Appender;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Turns the ring by its {@link Timetable}. Each move is one commit that the store checks, and all
 * progress is in the store, so any number of nodes may turn at once or die midway. Thread-safe.
 */
public final class Rotator {

  /** A node notices within this time that another has changed the dials. */
  private static final long LONGEST_WATCH = Micros.of(Duration.ofSeconds(5));

  private static final long SHORTEST_RETRY = Micros.of(Duration.ofMillis(50));
  private static final long LONGEST_RETRY = Micros.of(Duration.ofMinutes(1));

  /** Then a turn ends, so that the node's other chores get theirs. */
  private static final long LONGEST_ARCHIVING = Duration.ofSeconds(1).toNanos();

  private final Store store;
  private final ArchiveLog archiveLog;
  private final Archiver archiver;
  private final Carrier carrier;
  private volatile Duration pause = Duration.ofSeconds(1);
  private volatile boolean stopped;

  public Rotator(Store store, Appender appender) {
    this.store = store;
    this.carrier = new Carrier(store, appender, () -> stopped);
    this.archiveLog = new ArchiveLog(store, appender);
    this.archiver = new Archiver(archiveLog);
  }

  /**
   * Does what is due as it is called, and leaves for the next call what is held up. With nothing
   * due it is one small read.
   *
   * @throws dev.linden.StoreException if the store fails
   */
  public void turn() {
    Timetable timetable = new Timetable(store.layout());
    long now = store.now();
    Progress archiving = Progress.CLEAR;
    while (!stopped) {
      boolean due = timetable.recycleAt() <= now;
      if (due && archiving == Progress.CLEAR) {
        archiving = archive(timetable.layout().oldest());
      }
      if (!move(timetable, now, due && archiving == Progress.CLEAR)) {
        break;
      }
      timetable = new Timetable(store.layout());
    }
    pause = Micros.toDuration(archiving == Progress.UNDER_WAY ? 1 : pauseBefore(timetable));
  }

  private Progress archive(Layout.Slot slot) {
    long start = System.nanoTime();
    Progress progress;
    do {
      progress = archiver.advance(slot);
    } while (progress == Progress.UNDER_WAY
        && !stopped
        && System.nanoTime() - start < LONGEST_ARCHIVING);
    return progress;
  }

  /** Sealing comes before carrying, so that the copies start in a fresh slot. */
  private boolean move(Timetable timetable, long now, boolean mayRecycle) {
    Layout layout = timetable.layout();
    return (mayRecycle && store.recycle(layout.oldest().number()))
        || (timetable.sealAt() <= now && store.seal(layout.current().number()))
        || (timetable.carryAt() <= now && carrier.drain(timetable.undrained()));
  }

  /** Stretched at random, so that nodes do not all come at the same moment. */
  private long pauseBefore(Timetable timetable) {
    long left = timetable.nextAt() - store.now();
    long wait =
        left > 0
            ? Math.min(left, LONGEST_WATCH)
            : Math.min(Math.max(-left / 2, SHORTEST_RETRY), LONGEST_RETRY);
    wait = Math.min(wait, timetable.length() / 2);
    return wait + ThreadLocalRandom.current().nextLong(wait / 10 + 1);
  }

  /** How long after the last turn the next is worth making. */
  public Duration pause() {
    return pause;
  }

  /** Ends a turn that is under way after its next commit, and makes later ones do nothing. */
  public void stop() {
    stopped = true;
  }

  /** After the last turn. */
  public void close() {
    stop();
    archiver.close();
  }

  public ArchiveLog archiveLog() {
    return archiveLog;
  }

  public Dials dials() {
    return store.layout().dials();
  }

  public void dials(Dials dials) {
    store.dials(dials);
  }

  public RingStatus status() {
    Layout layout = store.layout();
    long overdue = Math.max(0, store.now() - new Timetable(layout).nextAt());
    return new RingStatus(
        layout.dials(),
        layout.current().number(),
        layout.oldest().number(),
        Micros.toDuration(overdue));
  }
}
