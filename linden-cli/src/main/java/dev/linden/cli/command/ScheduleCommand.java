package dev.linden.cli.command;

import static dev.linden.cli.command.Usage.refuseIf;

import dev.linden.Schedule;
import dev.linden.Space;
import dev.linden.Tuple;
import dev.linden.cli.output.Shown;
import dev.linden.cli.output.SpaceForms;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = {
      "Set, list or remove schedules, which put a tuple at each tick.",
      "Each tick is put once, with the tag tick, by any process that works, takes, reads or watches. A schedule replaces the one with the same name."
    },
    footer = {
      "  linden schedule nightly --cron '0 3 * * *' --zone Europe/Paris kind=backup",
      "  linden schedule poll --cron '*/10 * * * * *' --missed skip kind=poll --ttl 10s",
      "  linden schedule",
      "  linden schedule nightly --remove"
    })
final class ScheduleCommand implements Action {

  @Parameters(
      index = "0",
      arity = "0..1",
      paramLabel = "NAME",
      description = "The schedule. Default: list them all.")
  private @Nullable String name;

  @Parameters(index = "1..*", paramLabel = "TAGS", description = Contents.TAGS)
  private List<String> words = List.of();

  @Option(
      names = "--cron",
      paramLabel = "C",
      description = "Five fields; six, with seconds first; or a name such as @daily.")
  private @Nullable String cron;

  @Option(names = "--zone", paramLabel = "Z", description = "Such as Europe/Paris. Default: UTC.")
  private @Nullable ZoneId zone;

  @Option(
      names = "--missed",
      paramLabel = "once|all|skip",
      description = "Which ticks to put of those that passed while nothing ran. Default: once.")
  private Schedule.@Nullable Missed missed;

  @Option(names = "--remove", description = "Remove it. The tuples that it has put stay.")
  private boolean remove;

  @Mixin private final Contents contents = new Contents();

  @Override
  public Status run(Cli cli) {
    if (cron != null && !remove) {
      set(cli, schedule(cron));
      return Status.DONE;
    }
    refuseIf(
        cron != null
            || zone != null
            || missed != null
            || !contents.tuple(words).equals(Tuple.of(Map.of())),
        remove
            ? "--remove takes only the schedule's name"
            : "say when, such as --cron '0 3 * * *'. To change a schedule, give the whole of it again");
    if (remove) {
      remove(cli, name());
    } else {
      list(cli);
    }
    return Status.DONE;
  }

  private String name() {
    if (name == null || name.contains("=")) {
      throw new IllegalArgumentException(
          "give the schedule's name first: linden schedule nightly "
              + (remove ? "--remove" : "--cron '0 3 * * *' kind=backup"));
    }
    return name;
  }

  private Schedule schedule(String expression) {
    // The expression is checked before the tags, which hold its other fields if it was not quoted.
    Schedule when = Schedule.of(name(), expression, Tuple.of(Map.of()));
    refuseIf(words.isEmpty(), "nothing to put: after the name, give tags, such as kind=backup");
    return new Schedule(
        when.name(),
        when.cron(),
        zone == null ? when.zone() : zone,
        missed == null ? when.missed() : missed,
        contents.tuple(words));
  }

  private static void set(Cli cli, Schedule schedule) {
    try (Space space = cli.openOrCreate()) {
      space.schedule(schedule);
      cli.listing(SpaceForms.schedules()).print(Stream.of(schedule));
      if (space.workers().isEmpty()) {
        cli.terminal()
            .hint(
                "no worker is live: ticks are put only while a process works, takes, reads or watches");
      }
    }
  }

  private static void remove(Cli cli, String name) {
    try (Space space = cli.open()) {
      if (!space.unschedule(name)) {
        throw missing(name);
      }
      cli.print("Removed " + name, "{\"removed\":1}");
    }
  }

  private void list(Cli cli) {
    try (Space space = cli.open()) {
      List<Schedule> schedules =
          space.schedules().stream()
              .filter(each -> name == null || each.name().equals(name))
              .toList();
      if (name != null && schedules.isEmpty()) {
        throw missing(name);
      }
      cli.list(SpaceForms.schedules(), schedules, "there are no schedules");
    }
  }

  private static NotFoundException missing(String name) {
    return new NotFoundException(
        "there is no schedule " + Shown.quoted(name) + ": linden schedule lists them");
  }
}
