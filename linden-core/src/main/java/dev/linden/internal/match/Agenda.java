package dev.linden.internal.match;

import dev.linden.internal.store.Alarm;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** The times at which tuples must be looked at again. Bounded: it is complete up to a horizon. */
public final class Agenda {

  /** How many alarms to load. Twice as many are kept before the later half is dropped. */
  public static final int CAPACITY = 32_768;

  private record Bell(UUID tuple, long version, long at) {}

  private final Map<UUID, Bell> alarms = new HashMap<>();
  private boolean loaded;
  private long horizon = Long.MAX_VALUE;

  // No alarm is earlier. Most are called off long before they ring, so they are not kept in order.
  private long earliest = Long.MAX_VALUE;

  /** Sets a tuple's alarm as of one of its versions, or calls it off if {@code at} is 0. */
  public void set(UUID tuple, long version, long at) {
    Bell known = alarms.get(tuple);
    if (known != null
        && (known.version() > version || (known.version() == version && known.at() <= at))) {
      return;
    }
    if (at != 0 && at < horizon) {
      alarms.put(tuple, new Bell(tuple, version, at));
      earliest = Math.min(earliest, at);
      if (alarms.size() > 2 * CAPACITY) {
        dropLaterHalf();
      }
    } else if (known != null && known.version() < version) {
      alarms.remove(tuple);
    }
  }

  private void dropLaterHalf() {
    horizon =
        alarms.values().stream().mapToLong(Bell::at).sorted().skip(CAPACITY).min().orElseThrow();
    alarms.values().removeIf(alarm -> alarm.at() >= horizon);
  }

  /** Takes in the store's soonest alarms. A horizon that this sets is no earlier than given. */
  public void load(List<Alarm> soonest, long leastHorizon) {
    // They name no slot, so whatever the feed has said of a tuple stands, and the feed will say the
    // rest.
    soonest.forEach(alarm -> set(alarm.tuple(), alarm.number(), alarm.at()));
    if (soonest.size() >= CAPACITY) {
      horizon = Math.min(horizon, Math.max(leastHorizon, soonest.get(soonest.size() - 1).at()));
    }
    loaded = true;
  }

  public boolean isLoaded() {
    return loaded;
  }

  /** From this time on, alarms are missing. */
  public long horizon() {
    return horizon;
  }

  /** Nothing needs attention before this. */
  public long next() {
    return Math.min(earliest, horizon);
  }

  /** Removes the alarms that have rung, and returns their tuples. */
  public List<UUID> ring(long now) {
    if (now < earliest) {
      return List.of();
    }
    List<UUID> rung = new ArrayList<>();
    earliest = Long.MAX_VALUE;
    for (Bell alarm : alarms.values()) {
      if (alarm.at() <= now) {
        rung.add(alarm.tuple());
      } else {
        earliest = Math.min(earliest, alarm.at());
      }
    }
    rung.forEach(alarms::remove);
    return rung;
  }

  public void clear() {
    alarms.clear();
    loaded = false;
    horizon = Long.MAX_VALUE;
    earliest = Long.MAX_VALUE;
  }
}
