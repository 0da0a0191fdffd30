package dev.linden.internal.look;

import dev.linden.Step;
import dev.linden.Template;
import dev.linden.Watch;
import dev.linden.Watcher;
import dev.linden.internal.store.Store;
import dev.linden.internal.thread.Loop;
import dev.linden.internal.thread.Outage;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The running watches. Each has a thread and a cursor of its own, so a slow watcher costs no memory
 * and holds nobody up. Thread-safe.
 */
public final class Watches {

  private static final Logger LOG = LoggerFactory.getLogger(Watches.class);

  private final Store store;
  private final Set<Running> running = ConcurrentHashMap.newKeySet();

  public Watches(Store store) {
    this.store = store;
  }

  public Watch start(Template template, Watcher watcher) {
    return start(new Running(template, new Bookmarks(store.cursor()), false, watcher));
  }

  public Watch resume(Template template, String bookmark, Watcher watcher) {
    Bookmarks from = Bookmarks.resume(bookmark, store);
    return start(
        new Running(
            template, from == null ? new Bookmarks(store.cursor()) : from, from == null, watcher));
  }

  private Watch start(Running watch) {
    running.add(watch);
    watch.loop.start();
    return watch;
  }

  /** Something may have been committed. */
  public void nudge() {
    running.forEach(watch -> watch.loop.nudge());
  }

  public void close() {
    running.forEach(Running::close);
  }

  private final class Running implements Watch {
    private final Watcher watcher;
    private final Trail trail;
    private final Loop loop = new Loop("linden-watch", this::deliver);
    private final Outage outage = new Outage("watching the space");

    private final Bookmarks bookmarks;
    private boolean startsWithGap;
    private String passed = "";
    private volatile boolean finishing;
    private final CompletableFuture<Boolean> closed = new CompletableFuture<>();

    Running(Template template, Bookmarks bookmarks, boolean startsWithGap, Watcher watcher) {
      this.bookmarks = bookmarks;
      this.startsWithGap = startsWithGap;
      this.watcher = watcher;
      this.trail = new Trail(store, template, bookmarks, () -> tell(watcher::gap));
    }

    private long deliver() {
      boolean isLast = finishing;
      if (startsWithGap) {
        startsWithGap = false;
        tell(watcher::gap);
      }
      if (passed.isEmpty()) {
        pass(bookmarks.here());
      }
      try {
        for (List<Step> steps = trail.next();
            steps != null && running.contains(this);
            steps = trail.next()) {
          for (Step step : steps) {
            passed = bookmarks.after(step);
            tell(() -> watcher.on(step, passed));
          }
        }
        pass(bookmarks.atEndOfPage());
        outage.succeeded();
        if (isLast) {
          close();
        }
        return store.pollInterval().toNanos();
      } catch (RuntimeException e) {
        return running.contains(this) ? outage.failed(e) : Loop.UNTIL_NUDGED;
      }
    }

    private void pass(String bookmark) {
      if (!bookmark.equals(passed)) {
        passed = bookmark;
        tell(() -> watcher.passed(bookmark));
      }
    }

    private void tell(Runnable news) {
      try {
        if (running.contains(this)) {
          news.run();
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
