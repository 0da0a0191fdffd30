package dev.linden.cli.command;

import dev.linden.Filter;
import dev.linden.Space;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    description = "Count the tuples that match: the ready ones, unless told.",
    footer = {"  linden count kind=format", "  linden count --state ready,delayed,claimed"})
final class CountCommand implements Action {

  @Mixin private final Selection selection = new Selection();

  @Override
  public Status run(Cli cli) {
    Filter filter = selection.visible();
    try (Space space = cli.open()) {
      cli.terminal().print(Long.toString(space.count(filter)));
    }
    return Status.DONE;
  }
}
