package dev.linden.internal.client;

import dev.linden.Observer;
import dev.linden.Space;
import dev.linden.Watch;
import dev.linden.Worker;
import dev.linden.internal.engine.Callbacks;
import dev.linden.internal.worker.Crew;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;

/** What an open space shares with its views. Each part starts its thread on first use. */
final class Session {
  final Observer observer;
  final Callbacks callbacks = new Callbacks();
  final Outbox outbox = new Outbox();
  final Set<Crew> workers = ConcurrentHashMap.newKeySet();
  final Set<Watch> watches = ConcurrentHashMap.newKeySet();
  final Polls polls;
  final Keeper keeper;
  final Announcer announcer;

  private final AtomicBoolean closing = new AtomicBoolean();
  private volatile boolean closed;

  Session(Link link, Observer observer, InstantSource clock, Duration checkEvery) {
    this.observer = observer;
    this.polls = new Polls(link, callbacks);
    this.keeper = new Keeper(link, callbacks, clock, checkEvery);
    this.announcer = new Announcer(link);
  }

  void checkOpen() {
    if (closed) {
      throw new IllegalStateException("the space is closed");
    }
  }

  void close(Space space) {
    if (closing.compareAndSet(false, true)) {
      workers.forEach(Worker::stop);
      workers.forEach(Worker::close);
      observer.closing(space);
      closed = true;
      watches.forEach(Watch::close);
      polls.close();
      callbacks.drain(); // They give back what arrived for takers who had left.
      outbox.close();
      announcer.close();
      keeper.close();
    }
  }
}
