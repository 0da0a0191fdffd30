package dev.linden.internal.server.board.page;

import dev.linden.Limit;
import dev.linden.Presence;
import dev.linden.Schedule;
import dev.linden.Space;
import dev.linden.Template;
import dev.linden.internal.json.Words;
import dev.linden.internal.server.board.view.Chip;
import dev.linden.internal.server.board.view.Hidden;
import dev.linden.internal.server.board.view.Moment;
import dev.linden.internal.server.board.view.Shown;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Workers, limits and schedules.
 *
 * @param typed a template to pause that was refused for the {@code problem}
 */
record Operations(
    Some<WorkerRow> workers,
    Some<LimitRow> limits,
    Some<ScheduleRow> schedules,
    boolean admin,
    String typed,
    String problem) {

  private static final int ROWS = 200;

  /** The first rows of a table, and how many more it has. */
  record Some<T>(List<T> rows, long more) {
    static <A, T> Some<T> of(List<A> all, Function<A, T> show) {
      return new Some<>(
          all.stream().limit(ROWS).map(show).toList(), Math.max(0, all.size() - ROWS));
    }

    boolean any() {
      return !rows.isEmpty();
    }
  }

  record WorkerRow(String name, String takes, int rank, String node, Moment since, Moment seen) {}

  /** The {@code json} is that of a pause's template, and otherwise empty. */
  record LimitRow(String on, String rule, String json) {}

  record ScheduleRow(
      String name,
      String cron,
      String zone,
      String missed,
      List<Chip> chips,
      @Nullable Moment next) {}

  static Reply show(Visit visit) {
    return page(visit, "", "");
  }

  static Reply pause(Visit visit) {
    String typed = visit.field("q").strip();
    try {
      if (typed.isEmpty()) {
        throw new IllegalArgumentException("say what to pause, such as kind=deliver");
      }
      visit.space().pause(Terms.parse(typed));
      return Notice.PAUSED.at(visit.base() + "/workers");
    } catch (IllegalArgumentException e) {
      return page(visit, typed, String.valueOf(e.getMessage())).refused(400);
    }
  }

  static Reply resume(Visit visit) {
    visit.space().resume(Template.parse(visit.field("template")));
    return Notice.RESUMED.at(visit.base() + "/workers");
  }

  private static Reply.Show page(Visit visit, String typed, String problem) {
    Space space = visit.space();
    return Reply.Show.live(
        "workers",
        "workers",
        "Workers",
        new Operations(
            Some.of(space.workers(), Operations::worker),
            Some.of(space.limits(), Operations::limit),
            Some.of(space.schedules(), Operations::schedule),
            visit.isAdmin(),
            typed,
            problem));
  }

  private static WorkerRow worker(Presence worker) {
    return new WorkerRow(
        Hidden.escape(worker.name()),
        brief(worker.template()),
        worker.rank(),
        worker.node(),
        new Moment(worker.since()),
        new Moment(worker.seenAt()));
  }

  private static LimitRow limit(Limit limit) {
    String rule =
        Stream.of(
                limit.running() == null ? "" : limit.running() + " at a time",
                limit.rate() == null ? "" : "at most " + limit.rate(),
                limit.ordered() ? "in order" : "",
                limit.per() == null ? "" : "for each " + Hidden.escape(limit.per()))
            .filter(part -> !part.isEmpty())
            .collect(Collectors.joining(", "));
    return new LimitRow(
        brief(limit.template()), rule, limit.isPause() ? limit.template().toString() : "");
  }

  private static ScheduleRow schedule(Schedule schedule) {
    return new ScheduleRow(
        Hidden.escape(schedule.name()),
        schedule.cron(),
        schedule.zone().getId().replaceFirst("^Z$", "UTC"),
        schedule.missed().toString(),
        Chip.of(schedule.tuple(), 40).stream().limit(6).toList(),
        Moment.of(schedule.next(Instant.now()).orElse(null)));
  }

  static String brief(Template template) {
    return template.shape() == Template.Shape.ANY
        ? "anything"
        : Shown.start(Words.of(template), 200);
  }
}
