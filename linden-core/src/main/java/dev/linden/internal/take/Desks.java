package dev.linden.internal.take;

import dev.linden.internal.board.Ranking;
import dev.linden.internal.life.Item;
import dev.linden.internal.match.Lineup;
import dev.linden.internal.match.Matcher;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The desks in use, and a few that lately were; and which of them have news. */
final class Desks {

  private static final int MAX_IDLE = 512;

  private final Set<Lineup> changed = new LinkedHashSet<>();
  final Matcher matcher = new Matcher(changed::add);

  private final Map<Desk.Key, Desk> byKey = new HashMap<>();
  private final Map<Lineup, Desk> byLineup = new HashMap<>();
  private final Set<Desk> idle = new LinkedHashSet<>();

  /** The desk, which is kept until it is {@linkplain #rest put to rest}. */
  Desk use(Desk.Key key) {
    Desk desk =
        byKey.computeIfAbsent(
            key,
            unused ->
                new Desk(key, matcher.open(key.template(), key.seat() != null), changed::add));
    byLineup.put(desk.lineup, desk);
    idle.remove(desk);
    return desk;
  }

  List<Desk> all() {
    return List.copyOf(byKey.values());
  }

  boolean anyInUse() {
    return byKey.size() > idle.size();
  }

  void changeAll() {
    changed.addAll(byLineup.keySet());
  }

  /**
   * Removes those with news: readers' first, so that they see a tuple before a taker removes it.
   */
  List<Desk> withNews() {
    if (changed.isEmpty()) {
      return List.of();
    }
    List<Desk> desks = new ArrayList<>();
    for (Lineup lineup : changed) {
      Desk desk = byLineup.get(lineup);
      if (desk != null && !desk.waiters.isEmpty()) {
        desks.add(desk.key.seat() == null ? 0 : desks.size(), desk);
      }
    }
    changed.clear();
    return desks;
  }

  /** The taker who would get this tuple at once if it were put, unless a reader waits for it. */
  @Nullable Waiter nextInLine(Item item, Ranking ranking) {
    Waiter next = null;
    for (Lineup lineup : matcher.matching(item)) {
      Desk desk = Objects.requireNonNull(byLineup.get(lineup));
      Ranking.Seat seat = desk.key.seat();
      if (seat == null && !desk.waiters.isEmpty()) {
        return null;
      }
      if (next == null
          && seat != null
          && lineup.isComplete()
          && lineup.isEmpty()
          && ranking.turn(item, seat) == 0) {
        next =
            desk.waiters.stream()
                .filter(taker -> !taker.claiming && taker.take.max() > 0)
                .findFirst()
                .orElse(null);
      }
    }
    return next;
  }

  /** If nobody uses the desk, it joins the idle ones, of which the oldest make way. */
  void rest(Desk desk) {
    if (!desk.isIdle() || !byLineup.containsKey(desk.lineup)) {
      return;
    }
    idle.add(desk);
    while (idle.size() > MAX_IDLE || (idle.size() > 1 && matcher.isFull())) {
      Desk oldest = idle.iterator().next();
      idle.remove(oldest);
      byKey.remove(oldest.key);
      byLineup.remove(oldest.lineup);
      oldest.lot.clear();
      matcher.close(oldest.lineup);
    }
  }
}
