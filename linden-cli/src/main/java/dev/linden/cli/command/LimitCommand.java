package dev.linden.cli.command;

import static dev.linden.cli.command.Usage.refuseIf;

import dev.linden.Limit;
import dev.linden.Rate;
import dev.linden.Space;
import dev.linden.Template;
import dev.linden.cli.output.Shown;
import dev.linden.cli.output.SpaceForms;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = {
      "Set, list or remove limits on taking, which hold across nodes.",
      "A limit replaces the one with the same template and --per. --running also lifts its pause."
    },
    footer = {
      "  linden limit kind=mail --rate 10/s",
      "  linden limit kind=export --per customer --running 2",
      "  linden limit kind=event --per account --ordered",
      "  linden limit",
      "  linden limit kind=mail --remove"
    })
final class LimitCommand implements Action {

  @Mixin private final Scope scope = new Scope();

  @Option(
      names = "--per",
      paramLabel = "TAG",
      description = "Each value of this tag is a group, with a limit of its own.")
  private @Nullable String per;

  @Option(names = "--running", paramLabel = "N", description = "The most claims at once; 0 pauses.")
  private @Nullable Integer running;

  @Option(
      names = "--rate",
      paramLabel = "RATE",
      description = "The most claims in a stretch of time: 10/s, 600/m, 5/30s.")
  private @Nullable Rate rate;

  @Option(names = "--ordered", description = "One at a time, each when all before it have ended.")
  private boolean ordered;

  @Option(names = "--remove", description = "Remove this template's limits, and its pause.")
  private boolean remove;

  @Override
  public Status run(Cli cli) {
    boolean limits = running != null || rate != null || ordered;
    if (remove) {
      refuseIf(
          limits || per != null, "--remove takes only a template, and removes all of its limits");
      remove(cli, scope.template());
    } else if (limits || per != null || scope.isGiven()) {
      refuseIf(
          !limits,
          "this limits nothing: give --running, --rate or --ordered. To list the limits, give no arguments");
      Limit limit = new Limit(scope.template(), per, running, rate, ordered);
      refuseIf(
          limit.isPause() && (rate != null || ordered),
          "--running 0 is a pause, and cannot go with --rate or --ordered: set those first");
      set(cli, limit.isPause() ? Limit.of(limit.template()).running(0) : limit);
    } else {
      try (Space space = cli.open()) {
        cli.list(SpaceForms.limits(), space.limits(), "there are no limits");
      }
    }
    return Status.DONE;
  }

  /** Sets a limit and prints it, and tells of any that has made way for it. */
  static void set(Cli cli, Limit limit) {
    try (Space space = cli.openOrCreate()) {
      List<Limit> gone =
          gone(
              space,
              () -> {
                space.limit(limit);
                if (limit.running() != null && !limit.isPause()) {
                  space.resume(limit.template()); // Here a pause is --running 0.
                }
              });
      cli.listing(SpaceForms.limits()).print(Stream.of(limit));
      gone.forEach(old -> cli.terminal().say("this replaces: " + Shown.limit(old)));
    }
  }

  private static void remove(Cli cli, Template template) {
    try (Space space = cli.open()) {
      List<Limit> gone = gone(space, () -> space.unlimit(template));
      if (gone.isEmpty()) {
        throw new NotFoundException(
            "there is no limit on exactly "
                + Shown.template(template)
                + ": linden limit lists them");
      }
      cli.print(
          "Removed: " + String.join("; ", gone.stream().map(Shown::limit).toList()),
          "{\"removed\":" + gone.size() + "}");
    }
  }

  private static List<Limit> gone(Space space, Runnable change) {
    List<Limit> gone = new ArrayList<>(space.limits());
    change.run();
    gone.removeAll(space.limits());
    return gone;
  }
}
