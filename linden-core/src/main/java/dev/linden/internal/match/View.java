package dev.linden.internal.match;

import dev.linden.Event;
import dev.linden.internal.life.Item;
import dev.linden.internal.life.Lifecycle;
import dev.linden.internal.store.Change;
import dev.linden.internal.store.Position;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/**
 * What a node believes of the space: its {@link Matcher} and {@link Agenda}, kept in step with what
 * it hears from the feed and learns from its own reads and writes.
 *
 * <p>Those arrive on several threads, so an answer can be older than what is known by the time it
 * comes. Each round trip therefore has a {@link Trip}, which notes what was applied meanwhile and
 * applies it again on top of the answer.
 */
public final class View {

  /** A round trip to the store that is under way. */
  public static final class Trip {
    private final List<Runnable> meanwhile = new ArrayList<>();
    private boolean cleared;

    private Trip() {}
  }

  private final Matcher matcher;
  private final Agenda agenda = new Agenda();
  private final Set<Trip> trips = new HashSet<>();

  public View(Matcher matcher) {
    this.matcher = matcher;
  }

  public Agenda agenda() {
    return agenda;
  }

  public Trip begin() {
    Trip trip = new Trip();
    trips.add(trip);
    return trip;
  }

  /** Applies changes from the feed, and returns the tuples that must be fetched. */
  public List<UUID> hear(List<Change> changes, long now) {
    Set<UUID> wanted = new LinkedHashSet<>();
    for (Change change : changes) {
      matcher.supersede(change.tuple(), change.version());
      agenda.set(change.tuple(), change.version(), change.alarm(now));
      if (!Lifecycle.isReady(change.event(), change.due(), change.expires(), now)) {
        wanted.remove(change.tuple());
      } else if (change.event() != Event.PUT || matcher.wants(change)) {
        wanted.add(change.tuple());
      }
    }
    note(() -> changes.forEach(change -> matcher.supersede(change.tuple(), change.version())));
    return List.copyOf(wanted);
  }

  /** Ends a trip that fetched or wrote these. */
  public void learn(Trip trip, List<Item> items, long now) {
    trips.remove(trip);
    List<Item> ready = readyAmong(items, now);
    if (trip.cleared) {
      ready.forEach(item -> recheck(item.id(), item.version()));
    } else {
      ready.forEach(matcher::offer);
      catchUp(trip, ready);
    }
    note(() -> items.forEach(item -> matcher.supersede(item.id(), item.version())));
  }

  /** Ends a trip that refilled, having seen all up to {@code end}. */
  public void refilled(Trip trip, Refill refill, List<Item> items, Position end, long now) {
    trips.remove(trip);
    if (!trip.cleared) {
      List<Item> ready = readyAmong(items, now);
      matcher.endRefill(refill, ready, end);
      catchUp(trip, ready);
    }
  }

  /** Has the tuple fetched again, by an alarm that is long past. */
  public void recheck(UUID tuple, long version) {
    agenda.set(tuple, version, 1);
  }

  /** Forgets everything, and distrusts the trips under way. */
  public void clear() {
    matcher.clear();
    agenda.clear();
    List.copyOf(trips).forEach(this::distrust);
  }

  /** What the trip brings will only be taken as a reason to look again. */
  public void distrust(Trip trip) {
    trip.cleared = true;
    trip.meanwhile.clear();
    trips.remove(trip);
  }

  private List<Item> readyAmong(List<Item> items, long now) {
    List<Item> ready = new ArrayList<>();
    items.forEach(
        item -> {
          matcher.supersede(item.id(), item.version());
          agenda.set(item.id(), item.version(), item.last().alarm(now));
          if (item.isReady(now)) {
            ready.add(item);
          }
        });
    return ready;
  }

  private void note(Runnable applied) {
    trips.forEach(trip -> trip.meanwhile.add(applied));
  }

  private static void catchUp(Trip trip, List<Item> ready) {
    if (!ready.isEmpty()) {
      trip.meanwhile.forEach(Runnable::run);
    }
  }
}
