package dev.linden.internal.take;

import dev.linden.Event;
import dev.linden.Template;
import dev.linden.internal.life.Lifecycle;
import dev.linden.internal.match.Signatures;
import dev.linden.internal.store.Signature;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Tells those who search the store for themselves that a tuple may have become ready. Thread-safe.
 */
public final class Pulse {

  private final Set<Listener> listeners = ConcurrentHashMap.newKeySet();
  private volatile boolean closed;

  final class Listener implements AutoCloseable {
    private final List<Signature> masks;
    private final Semaphore news = new Semaphore(0);

    private final Runnable onNews;

    Listener(List<Template> templates) {
      this(templates, () -> {});
    }

    /** {@code onNews} is run, and must be quick, when an {@link #await} would stop waiting. */
    Listener(List<Template> templates, Runnable onNews) {
      this.onNews = onNews;
      masks = templates.stream().map(Signatures::mask).toList();
      listeners.add(this);
    }

    /** Waits until there has been news since the last wait. */
    void await(long nanos) throws InterruptedException {
      if (!closed && news.tryAcquire(nanos, TimeUnit.NANOSECONDS)) {
        news.drainPermits();
      }
      if (closed) {
        throw new IllegalStateException("the space is closed");
      }
    }

    private void wake() {
      news.release();
      onNews.run();
    }

    @Override
    public void close() {
      listeners.remove(this);
    }
  }

  /** A tuple, with this signature if that is known, has taken a step. */
  public void stepped(Event event, @Nullable Signature signature) {
    if (!listeners.isEmpty() && Lifecycle.awaitsTaker(event)) {
      for (Listener listener : listeners) {
        if (listener.news.availablePermits() == 0
            && (signature == null || listener.masks.stream().anyMatch(signature::covers))) {
          listener.wake();
        }
      }
    }
  }

  /** Ends every wait. */
  public void close() {
    closed = true;
    listeners.forEach(Listener::wake);
  }
}
