package dev.linden.cli.demo;

import dev.linden.Content;
import dev.linden.Entry;
import dev.linden.Event;
import dev.linden.Filter;
import dev.linden.Space;
import dev.linden.State;
import dev.linden.Step;
import dev.linden.Template;
import dev.linden.cli.output.Shown;
import dev.linden.cli.output.Table;
import dev.linden.cli.output.Terminal;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Tells the demo. Every name, number and time in it is read from the space. */
record Story(Space space, Terminal terminal) {

  static final Template DELIVERED = Template.of("kind", "delivered");

  void opening() {
    List<String> reports = space.list(Template.any()).map(Story::report).toList();
    tell("Each report is to be formatted, verified and delivered, by workers that share");
    tell("only a space, here a scratch SQLite file.");
    tell("");
    tell("Put " + reports.size() + " reports: " + String.join(", ", reports) + ".");
  }

  void killing() {
    for (Step claim : steps(Event.TAKEN)) {
      tell(
          claim.by()
              + ", another process, claimed "
              + report(claim)
              + " and was killed with SIGKILL.");
    }
    tell("The other workers start.");
  }

  void audit() {
    Map<String, List<Step>> byReport =
        space
            .audit(Template.any())
            .collect(Collectors.groupingBy(Story::report, LinkedHashMap::new, Collectors.toList()));
    Instant start = steps(Event.PUT).get(0).at();
    tell("");
    Table table = new Table(terminal, List.of("REPORT", "AFTER", "TUPLE", "EVENT", "BY", "NOTE"));
    byReport.forEach(
        (report, steps) -> {
          // A later put is told by the step that produced it.
          for (Step step : steps) {
            boolean first = step.equals(steps.get(0));
            if (first || step.event() != Event.PUT) {
              table.add(
                  first ? report : "",
                  Shown.duration(Duration.between(start, step.at())),
                  step.tag("kind"),
                  step.event(),
                  step.by(),
                  note(step));
            }
          }
          table.add("", "", "", "", "", "");
        });
    table.flush();
  }

  private @Nullable String note(Step step) {
    if (step.event() == Event.TAKEN) {
      return step.attempt() > 1 ? "attempt " + step.attempt() : null;
    }
    return step.produced().stream()
        .flatMap(id -> space.find(id).stream())
        .map(produced -> "put " + produced.tag("kind"))
        .findFirst()
        .orElse(step.error());
  }

  void ending() {
    for (Step lapse : steps(Event.LAPSED)) {
      tell(
          lapse.by()
              + "'s claim on "
              + report(lapse)
              + " lapsed, and "
              + space.find(lapse.id()).orElseThrow().by()
              + " took it over.");
    }
    tell(space.count(DELIVERED) + " reports were delivered:");
    space.list(DELIVERED).forEach(entry -> tell("  " + report(entry) + ": " + entry.data()));
    space.list(Filter.of(Template.any()).in(State.DEAD)).forEach(this::deadLetter);
    tell("");
    tell("Now try your own: linden put --help, linden work --help");
  }

  private void deadLetter(Entry dead) {
    tell(
        report(dead)
            + " is a dead letter after "
            + dead.attempt()
            + " attempts, kept until someone redrives it:");
    tell("  " + dead.error());
  }

  private List<Step> steps(Event event) {
    return space.audit(Template.any()).filter(step -> step.event() == event).toList();
  }

  private static String report(Content tuple) {
    return tuple.tag("report", String.class);
  }

  private void tell(String line) {
    terminal.print(line);
    terminal.flush();
  }
}
