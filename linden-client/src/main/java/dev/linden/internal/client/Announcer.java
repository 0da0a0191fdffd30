package dev.linden.internal.client;

import dev.linden.AccessException;
import dev.linden.Announcement;
import dev.linden.StoreException;
import dev.linden.Template;
import dev.linden.internal.thread.Loop;
import dev.linden.internal.wire.Codec;
import dev.linden.internal.wire.Message;
import dev.linden.internal.wire.Route;
import dev.linden.internal.wire.Routes;
import dev.linden.internal.wire.Terms;
import dev.linden.internal.wire.Wire;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells the servers, again and again, of this process's workers. Thread-safe. */
final class Announcer {
  private static final Logger LOG = LoggerFactory.getLogger(Announcer.class);
  private static final Duration PAUSE = Wire.ANNOUNCED_FOR.dividedBy(4);

  private final Link link;
  private final Set<Message> standing = ConcurrentHashMap.newKeySet();
  private final Loop loop = new Loop("linden-announcer", this::repeat);

  Announcer(Link link) {
    this.link = link;
  }

  Announcement announce(String name, Template template, int rank) {
    Message message =
        Terms.NAME
            .is(name)
            .with(Terms.MATCH, template)
            .with(Terms.RANK, rank)
            .with(Terms.TICKET, UUID.randomUUID().toString());
    link.call(Routes.ANNOUNCE, message);
    standing.add(message);
    loop.start();
    return () -> withdraw(message);
  }

  private long repeat() {
    for (Message message : standing) {
      synchronized (this) {
        if (standing.contains(message)) {
          tell(Routes.ANNOUNCE, message);
        }
      }
    }
    return PAUSE.toNanos();
  }

  private synchronized void withdraw(Message message) {
    if (standing.remove(message)) {
      tell(Routes.WITHDRAW, Terms.TICKETS.is(List.of(message.get(Terms.TICKET))));
    }
  }

  private void tell(Route<Codec<Message>> route, Message message) {
    try {
      link.once(route.reply(), link.request(route, message).timeout(PAUSE));
    } catch (StoreException | AccessException e) {
      LOG.debug("a server forgets a worker that falls silent", e);
    }
  }

  void close() {
    loop.stop();
    standing.forEach(this::withdraw);
  }
}
