package dev.linden.internal.look;

import dev.linden.Step;
import dev.linden.Template;
import dev.linden.Watcher;
import dev.linden.internal.store.Store;
import java.lang.ref.SoftReference;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One watch's way through the feed. What it has read ahead is held softly, so a watcher that stalls
 * keeps only its step and its bookmark when memory is short. One thread has it at a time.
 */
final class Tracker {

  private final Store store;
  private final Template template;
  private final Semaphore readers;
  private SoftReference<Reading> reading;
  private String bookmark;
  private @Nullable String told;
  private boolean gap;
  private boolean atEnd;

  private record Reading(Bookmarks bookmarks, Trail trail, Queue<Step> steps) {}

  /**
   * Starts at a bookmark, or at the present.
   *
   * @param readers bounds how many watches use the store at once
   */
  Tracker(Store store, Template template, @Nullable String from, Semaphore readers) {
    this.store = store;
    this.template = template;
    this.readers = readers;
    Reading first = open(from);
    this.reading = new SoftReference<>(first);
    this.bookmark = first.bookmarks.here();
  }

  private Reading open(@Nullable String from) {
    Bookmarks resumed = from == null ? null : Bookmarks.resume(from, store);
    Bookmarks bookmarks = resumed == null ? new Bookmarks(store.cursor()) : resumed;
    gap |= from != null && resumed == null;
    return new Reading(
        bookmarks, new Trail(store, template, bookmarks, () -> gap = true), new ArrayDeque<>());
  }

  /** What to tell the watcher next, or null at the end of the feed. A failure skips nothing. */
  @Nullable Consumer<Watcher> next() {
    if (gap) {
      gap = false;
      return Watcher::gap;
    } else if (!bookmark.equals(told)) {
      String place = bookmark;
      told = place;
      return watcher -> watcher.passed(place);
    }
    if (atEnd) {
      atEnd = false;
      return null;
    }
    Reading held = reading.get();
    if (held == null || held.steps.isEmpty()) {
      read(held);
      return watcher -> {};
    }
    Step step = held.steps.remove();
    String after = held.bookmarks.after(step);
    bookmark = after;
    told = after;
    return watcher -> watcher.on(step, after);
  }

  private void read(@Nullable Reading held) {
    readers.acquireUninterruptibly();
    try {
      Reading current = held == null ? open(bookmark) : held;
      reading = new SoftReference<>(current);
      List<Step> steps = current.trail.next();
      if (steps == null) {
        bookmark = current.bookmarks.atEndOfPage();
        atEnd = true;
      } else {
        current.steps.addAll(steps);
      }
    } finally {
      readers.release();
    }
  }
}
