package dev.linden.internal.client;

import dev.linden.AccessException;
import dev.linden.Step;
import dev.linden.Template;
import dev.linden.Watch;
import dev.linden.Watcher;
import dev.linden.internal.thread.Loop;
import dev.linden.internal.thread.Outage;
import dev.linden.internal.wire.Message;
import dev.linden.internal.wire.Routes;
import dev.linden.internal.wire.Terms;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Follows a server's event stream on a thread of its own, and resumes it whenever it breaks. */
final class RemoteWatch implements Watch {
  private static final Logger LOG = LoggerFactory.getLogger(RemoteWatch.class);

  private final Link link;
  private final Template template;
  private final Watcher watcher;
  private final Set<Watch> running;
  private final Loop loop = new Loop("linden-watch", this::follow);
  private final Outage outage = new Outage("watching the space");
  private volatile @Nullable Lines lines;
  private @Nullable String bookmark;

  /** Returns once the server is watching. It is among the {@code running} until it is closed. */
  RemoteWatch(
      Link link, Template template, @Nullable String from, Watcher watcher, Set<Watch> running) {
    this.link = link;
    this.template = template;
    this.watcher = watcher;
    this.running = running;
    this.bookmark = from;
    this.lines = link.outage.rideOut(this::connect);
    running.add(this);
    loop.start();
  }

  private Lines connect() {
    Message request = Terms.MATCH.is(template).with(Terms.FROM, bookmark).with(Terms.WHOLE, true);
    return Lines.open(link, link.request(Routes.WATCH_BY_POST, request).timeout(Link.PROMPTLY));
  }

  private long follow() {
    try {
      Lines stream = lines;
      if (stream == null) {
        stream = connect();
        lines = stream;
        outage.succeeded();
        if (bookmark == null) {
          tell(watcher::gap); // It broke before it had said where it was.
        }
      }
      try {
        read(stream);
      } finally {
        stream.close();
        lines = null;
      }
      return TimeUnit.MILLISECONDS.toNanos(10);
    } catch (AccessException e) {
      tell(() -> watcher.refused(e));
      close();
      return Loop.UNTIL_NUDGED;
    } catch (RuntimeException e) {
      return outage.failed(e);
    }
  }

  private void read(Lines stream) {
    Map<String, String> event = new HashMap<>();
    while (running.contains(this)) {
      String line = stream.next();
      if (line == null) {
        return;
      } else if (line.isEmpty()) {
        dispatch(event.get("event"), event.get("id"), event.get("data"));
        event.clear();
      } else if (line.indexOf(": ") > 0) {
        String[] parts = line.split(": ", 2);
        event.put(parts[0], parts[1]);
      }
    }
  }

  private void dispatch(@Nullable String type, @Nullable String id, @Nullable String data) {
    if ("gap".equals(type)) {
      tell(watcher::gap);
    } else if (id != null && data != null) {
      Step step = Routes.WATCH.reply().parse(data);
      bookmark = id;
      tell(() -> watcher.on(step, id));
    } else if (id != null) {
      bookmark = id;
      tell(() -> watcher.passed(id));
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
  public void close() {
    running.remove(this);
    loop.stop();
    Lines stream = lines;
    if (stream != null) {
      stream.close();
    }
  }
}
