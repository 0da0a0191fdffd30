package dev.linden.internal.server.board.page;

import dev.linden.State;
import dev.linden.Stats;
import dev.linden.internal.server.board.figure.Census;
import dev.linden.internal.server.board.figure.Glance;
import dev.linden.internal.server.board.figure.Reading;
import dev.linden.internal.server.board.view.Chart;
import dev.linden.internal.server.board.view.Choice;
import dev.linden.internal.server.board.view.Row;
import dev.linden.internal.server.board.view.Shown;
import dev.linden.internal.value.Durations;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How a space stands: its totals, their charts, and the backlog of each kind. */
record Overview(Glance<Census> census, @Nullable Figures figures) {

  private static final int KINDS = 50;
  private static final List<String> SPANS = List.of("2m", "15m", "1h");

  record Figures(
      boolean blank,
      List<Total> totals,
      List<Choice> spans,
      List<Chart> charts,
      boolean recalled,
      List<KindRow> kinds,
      long moreKinds,
      boolean overdue) {}

  record Total(State state, long count, String hint, String link) {}

  /** The {@code share} is of the largest backlog, in hundredths. */
  record KindRow(
      String kind,
      String link,
      Stats.Backlog backlog,
      int share,
      String oldest,
      boolean unserved,
      boolean inInbox) {}

  static Reply show(Visit visit) {
    Glance<Census> glance = visit.census();
    Census census = glance.value();
    return Reply.Show.live(
        "overview",
        "overview",
        "Overview",
        new Overview(glance, census == null ? null : figures(visit, census)));
  }

  private static Figures figures(Visit visit, Census census) {
    String span = SPANS.contains(visit.field("span")) ? visit.field("span") : usualSpan(census);
    String search = visit.base() + "/search";
    Map<String, Stats.Backlog> kinds = census.kinds();
    Set<String> awaited =
        Inbox.waiting(visit.inPassing()).rows().stream().map(Row::kind).collect(Collectors.toSet());
    long largest = Math.max(1, kinds.values().stream().mapToLong(Overview::open).max().orElse(0));
    return new Figures(
        census.now().total() == 0,
        List.of(
            total(census, State.READY, "waiting for a taker", search),
            total(census, State.CLAIMED, "being worked on", search),
            total(census, State.DELAYED, "not yet due", search),
            total(census, State.DONE, "and still remembered", search),
            total(census, State.DEAD, "kept until someone acts", visit.base() + "/dead")),
        SPANS.stream()
            .map(one -> new Choice(Shown.duration(Durations.parse(one)), one, one.equals(span)))
            .toList(),
        List.of(
            Chart.depth(census, Durations.parse(span)),
            Chart.throughput(census, Durations.parse(span))),
        census.recalled(),
        kinds.entrySet().stream()
            .sorted(
                Comparator.comparingLong(kind -> -open(kind.getValue()) - kind.getValue().dead()))
            .limit(KINDS)
            .sorted(Map.Entry.comparingByKey())
            .map(kind -> row(kind.getKey(), kind.getValue(), largest, search, awaited))
            .toList(),
        Math.max(0, kinds.size() - KINDS),
        census.stats().ring().overdue().toMinutes() > 0);
  }

  /** The shortest, while all that is known of the space lies within it. */
  private static String usualSpan(Census census) {
    long then = census.now().at() - Durations.parse(SPANS.get(0)).toMillis();
    return SPANS.get(
        census.readings().get(0).at() > then || census.at(then, Reading::total) <= 0 ? 0 : 1);
  }

  private static Total total(Census census, State state, String hint, String page) {
    return new Total(state, census.count(state), hint, Shown.link(page, "state", state.toString()));
  }

  private static KindRow row(
      String kind, Stats.Backlog backlog, long largest, String search, Set<String> awaited) {
    return new KindRow(
        Shown.kind(kind),
        Shown.link(search, "kind", kind),
        backlog,
        (int) Math.ceil(100.0 * open(backlog) / largest),
        backlog.ready() == 0 ? "" : Shown.duration(backlog.oldestReady()),
        backlog.unserved() > 0,
        awaited.contains(kind));
  }

  static long open(Stats.Backlog backlog) {
    return backlog.ready() + backlog.delayed() + backlog.claimed();
  }
}
