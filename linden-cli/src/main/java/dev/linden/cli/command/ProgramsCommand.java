package dev.linden.cli.command;

import static dev.linden.cli.command.Usage.refuseIf;

import dev.linden.Space;
import dev.linden.cli.output.SpaceForms;
import dev.linden.facts.Edn;
import dev.linden.facts.Query;
import dev.linden.internal.json.Words;
import dev.linden.internal.programs.value.Border;
import dev.linden.internal.programs.value.Fuel;
import dev.linden.programs.Programs;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "List the unfinished programs: where each stands, what it waits for, and its locals.",
    footer = {
      "  linden programs",
      "  linden programs --query '[:find ?line (count ?c) :where [?c :continuation/line ?line]]'"
    })
final class ProgramsCommand implements Action {

  @Parameters(
      paramLabel = "ID",
      arity = "0..1",
      description = "Only this one, and those that it started.")
  private @Nullable UUID id;

  @Option(
      names = "--query",
      paramLabel = "QUERY",
      description = "Ask Datalog about them instead. The space is there as $space.")
  private @Nullable String query;

  @Override
  public Status run(Cli cli) {
    refuseIf(id != null && query != null, "give an ID or --query, not both");
    try (Space space = cli.open()) {
      Programs programs = Programs.on(space);
      if (query != null) {
        ask(query, Map.of("$", programs.facts(), "$space", space), cli);
      } else if (cli.listing(SpaceForms.programs())
              .print(id == null ? programs.list() : programs.list(id))
          == 0) {
        cli.terminal().hint("no program is unfinished");
      }
    }
    return Status.DONE;
  }

  private static void ask(String query, Map<String, ?> sources, Cli cli) {
    for (List<?> row : Words.at("--query", () -> Query.of(query).over(sources).run().rows())) {
      try (Fuel fuel = new Fuel(Fuel.DEFAULT)) {
        cli.print(Edn.print(row), Border.toJsonText(row, fuel));
      }
    }
  }
}
