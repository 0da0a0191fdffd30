package dev.linden.internal.take;

import dev.linden.Template;
import dev.linden.internal.life.Item;
import dev.linden.internal.match.Lineup;
import dev.linden.internal.match.Matcher;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The desks of the templates in use, and of a few that lately were. */
final class Desks {

  private static final int MAX_IDLE = 64;

  private final Matcher matcher;
  private final Map<Template, Desk> desks = new HashMap<>();
  private final Set<Desk> idle = new LinkedHashSet<>();

  Desks(Matcher matcher) {
    this.matcher = matcher;
  }

  /** The template's desk, which is kept until it is {@linkplain #rest put to rest}. */
  Desk use(Template template) {
    Desk desk = desks.computeIfAbsent(template, unused -> new Desk(matcher.open(template)));
    idle.remove(desk);
    return desk;
  }

  @Nullable Desk find(Template template) {
    return desks.get(template);
  }

  /** The taker who would get this tuple at once if it were put, unless a reader waits for it. */
  @Nullable Waiter nextInLine(Item item) {
    Waiter next = null;
    for (Lineup lineup : matcher.matching(item)) {
      Desk desk = Objects.requireNonNull(desks.get(lineup.template()));
      if (!desk.readers.isEmpty()) {
        return null;
      }
      if (next == null && lineup.isComplete() && lineup.isEmpty()) {
        next =
            desk.takers.stream()
                .filter(taker -> !taker.claiming && taker.take.max() > 0)
                .findFirst()
                .orElse(null);
      }
    }
    return next;
  }

  List<Desk> all() {
    return List.copyOf(desks.values());
  }

  boolean anyInUse() {
    return desks.size() > idle.size();
  }

  /** If nobody uses the desk, it joins the idle ones, of which the oldest make way. */
  void rest(Desk desk) {
    if (!desk.isIdle() || !desks.containsKey(desk.lineup.template())) {
      return;
    }
    idle.add(desk);
    while (idle.size() > MAX_IDLE || (idle.size() > 1 && matcher.isFull())) {
      Desk oldest = idle.iterator().next();
      idle.remove(oldest);
      desks.remove(oldest.lineup.template());
      matcher.close(oldest.lineup);
    }
  }
}
