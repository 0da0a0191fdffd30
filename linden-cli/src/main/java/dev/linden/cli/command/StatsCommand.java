package dev.linden.cli.command;

import dev.linden.Space;
import dev.linden.State;
import dev.linden.Stats;
import dev.linden.cli.output.Shown;
import dev.linden.cli.output.Table;
import dev.linden.cli.output.Terminal;
import dev.linden.internal.json.Json;
import java.util.List;
import java.util.StringJoiner;
import picocli.CommandLine.Command;
import tools.jackson.core.JsonGenerator;

@Command(
    description = "Count the tuples in each state, and the backlog of each kind.",
    footer = {"  linden stats", "  linden stats | jq .states.dead"})
final class StatsCommand implements Action {

  @Override
  public Status run(Cli cli) {
    try (Space space = cli.open()) {
      Stats stats = space.stats();
      if (cli.printsTables()) {
        print(stats, cli.terminal());
      } else {
        cli.terminal().printJson(Json.write(out -> write(stats, out)));
      }
    }
    return Status.DONE;
  }

  private static void print(Stats stats, Terminal terminal) {
    StringJoiner states = new StringJoiner(", ");
    for (State state : State.values()) {
      states.add(Shown.number(stats.states().getOrDefault(state, 0L)) + " " + state);
    }
    terminal.print(states + (stats.kinds().isEmpty() ? "" : "\n"));
    Table table =
        new Table(terminal, List.of("KIND", "READY", "DELAYED", "CLAIMED", "DEAD", "OLDEST READY"));
    stats
        .kinds()
        .forEach(
            (kind, backlog) ->
                table.add(
                    kind.isEmpty() ? "(other)" : kind,
                    backlog.ready(),
                    backlog.delayed(),
                    backlog.claimed(),
                    backlog.dead(),
                    backlog.ready() == 0 ? null : Shown.duration(backlog.oldestReady())));
    table.flush();
  }

  private static void write(Stats stats, JsonGenerator out) {
    out.writeStartObject().writeStringProperty("at", stats.at().toString());
    out.writeObjectPropertyStart("states");
    for (State state : State.values()) {
      out.writeNumberProperty(state.toString(), stats.states().getOrDefault(state, 0L));
    }
    out.writeEndObject().writeObjectPropertyStart("kinds");
    stats
        .kinds()
        .forEach(
            (kind, backlog) ->
                out.writeObjectPropertyStart(kind)
                    .writeNumberProperty("ready", backlog.ready())
                    .writeNumberProperty("delayed", backlog.delayed())
                    .writeNumberProperty("claimed", backlog.claimed())
                    .writeNumberProperty("dead", backlog.dead())
                    .writeNumberProperty("oldestReadySeconds", backlog.oldestReady().toSeconds())
                    .writeEndObject());
    out.writeEndObject().writeEndObject();
  }
}
