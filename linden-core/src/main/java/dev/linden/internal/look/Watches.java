package dev.linden.internal.look;

import dev.linden.Template;
import dev.linden.Watch;
import dev.linden.Watcher;
import dev.linden.internal.store.Cursor;
import dev.linden.internal.store.Store;
import dev.linden.internal.thread.Loop;
import dev.linden.internal.thread.Outage;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The running watches. Each has a thread and a place of its own, so a slow watcher holds nobody up.
 * One scout polls for them all, and they read a few at a time, so many leave room for the work.
 * Thread-safe.
 */
public final class Watches {

  private static final Logger LOG = LoggerFactory.getLogger(Watches.class);

  private final Store store;
  private final Set<Running> running = ConcurrentHashMap.newKeySet();
  private final Semaphore readers =
      new Semaphore(Math.max(1, Math.min(4, Runtime.getRuntime().availableProcessors() / 2)), true);
  private final Loop scout = new Loop("linden-watch-scout", this::lookForNews);
  private final Outage scouting = new Outage("looking for steps to watch");
  private final AtomicBoolean hinted = new AtomicBoolean();
  private final Set<Runnable> followers = ConcurrentHashMap.newKeySet();
  private @Nullable Cursor lastEnd;

  public Watches(Store store) {
    this.store = store;
  }

  /** From a bookmark, or else from the present. */
  public Watch start(Template template, @Nullable String bookmark, Watcher watcher) {
    Running watch = new Running(new Tracker(store, template, bookmark, readers), watcher);
    running.add(watch);
    watch.loop.start();
    scout.nudge();
    return watch;
  }

  /** Passes each nudge on, to one who follows the feed for itself. */
  public Watch relay(Runnable follower) {
    followers.add(follower);
    return () -> followers.remove(follower);
  }

  /** Something may have been committed. */
  public void nudge() {
    followers.forEach(Runnable::run);
    if (!running.isEmpty()) {
      hinted.set(true);
      scout.nudge();
    }
  }

  private long lookForNews() {
    if (running.isEmpty()) {
      return Loop.UNTIL_NUDGED;
    }
    try {
      if (hinted.getAndSet(false) || feedHasMoved()) {
        running.forEach(watch -> watch.loop.nudge());
      }
      return store.pollInterval().toNanos();
    } catch (RuntimeException e) {
      return running.isEmpty() ? Loop.UNTIL_NUDGED : scouting.failed(e);
    }
  }

  private boolean feedHasMoved() {
    Cursor before = lastEnd;
    lastEnd = store.cursor();
    scouting.succeeded();
    return !lastEnd.equals(before);
  }

  public void close() {
    running.forEach(Running::close);
    scout.stop();
  }

  private final class Running implements Watch {
    private final Watcher watcher;
    private final Tracker tracker;
    private final Loop loop = new Loop("linden-watch", this::deliver);
    private final Outage outage = new Outage("watching the space");
    private volatile boolean finishing;
    private final CompletableFuture<Boolean> closed = new CompletableFuture<>();

    Running(Tracker tracker, Watcher watcher) {
      this.tracker = tracker;
      this.watcher = watcher;
    }

    private long deliver() {
      boolean isLast = finishing;
      try {
        for (Consumer<Watcher> news = tracker.next();
            news != null && running.contains(this);
            news = tracker.next()) {
          tell(news);
        }
        outage.succeeded();
        if (isLast) {
          close();
        }
        return Loop.UNTIL_NUDGED;
      } catch (RuntimeException e) {
        return running.contains(this) ? outage.failed(e) : Loop.UNTIL_NUDGED;
      }
    }

    private void tell(Consumer<Watcher> news) {
      try {
        if (running.contains(this)) {
          news.accept(watcher);
        }
      } catch (RuntimeException | Error e) {
        LOG.error("a watcher failed", e);
      }
    }

    @Override
    public CompletableFuture<?> finish() {
      finishing = true;
      loop.nudge();
      return closed;
    }

    @Override
    public void close() {
      running.remove(this);
      loop.stop();
      closed.complete(true);
    }
  }
}
