package dev.linden.internal.worker;

import dev.linden.AccessException;
import dev.linden.Announcement;
import dev.linden.Claim;
import dev.linden.Space;
import dev.linden.StoreException;
import dev.linden.Take;
import dev.linden.internal.thread.Outage;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** Claims one route's tuples as fast as the floor has room for them. */
final class Fetcher implements Runnable {

  /** An allowance to claim ahead rests on recent speed, so it does not last through a long wait. */
  private static final Duration BRIEFLY = Duration.ofMillis(50);

  private final Space space;
  private final Settings settings;
  private final Route route;
  private final Floor floor;
  private final Announcement announcement;
  private final Take take;
  private final Outage outage;
  private final Consumer<AccessException> refused;

  Fetcher(
      Space space,
      Settings settings,
      Route route,
      Floor floor,
      Announcement announcement,
      Consumer<AccessException> refused) {
    this.refused = refused;
    this.announcement = announcement;
    this.space = space;
    this.route = route;
    this.floor = floor;
    this.take =
        new Take(
            route.template(),
            1,
            0,
            Take.FOREVER,
            settings.lease(),
            true,
            settings.name(),
            settings.rank(),
            null);
    this.settings = settings;
    this.outage = new Outage("taking work for " + settings.name());
  }

  @Override
  public void run() {
    try {
      boolean plenty = false;
      for (Floor.Room room = floor.awaitRoom(plenty);
          room != null;
          room = floor.awaitRoom(plenty)) {
        List<Claim> claims = List.of();
        try {
          claims = take(room);
        } finally {
          floor.accept(
              claims.stream().map(claim -> new Attempt(claim, route.handler(), settings)).toList());
        }
        plenty = !claims.isEmpty();
      }
    } finally {
      announcement.close();
      floor.fetcherEnded();
    }
  }

  private List<Claim> take(Floor.Room room) {
    try {
      Duration wait = room.ahead() == 0 ? Take.FOREVER : room.free() == 0 ? Duration.ZERO : BRIEFLY;
      List<Claim> claims = space.take(take.ahead(room.ahead()).max(room.free()).waiting(wait));
      outage.succeeded();
      return claims;
    } catch (CancellationException e) {
      return List.of(); // The floor has changed its mind.
    } catch (AccessException e) {
      refused.accept(e);
      return List.of();
    } catch (StoreException e) {
      LockSupport.parkNanos(outage.failed(e));
      return List.of();
    }
  }
}
