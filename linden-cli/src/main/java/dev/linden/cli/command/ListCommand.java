package dev.linden.cli.command;

import dev.linden.Filter;
import dev.linden.Space;
import dev.linden.State;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    description = "Print every tuple that matches: the ready ones, unless told.",
    footer = {
      "  linden ls",
      "  linden ls kind=verify --state dead --since 2h",
      "  linden ls kind=result | jq -c .data > results.jsonl"
    })
final class ListCommand implements Action {

  @Mixin private final Selection selection = new Selection();

  @Override
  public Status run(Cli cli) {
    Filter filter = selection.visible();
    try (Space space = cli.open()) {
      if (cli.listing(Selection.form(filter)).print(space.list(filter)) == 0) {
        if (filter.id() != null) {
          throw new NotFoundException(Selection.find(space, filter.id()), "list");
        }
        cli.terminal()
            .hint(
                filter.states().equals(Set.of(State.READY))
                    ? "no ready tuple matches; --state all shows the rest"
                    : "no tuple matches");
      }
    }
    return Status.DONE;
  }
}
