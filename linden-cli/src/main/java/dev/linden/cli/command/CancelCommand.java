package dev.linden.cli.command;

import dev.linden.Filter;
import dev.linden.Space;
import dev.linden.State;
import picocli.CommandLine.Command;

@Command(
    description = {"End unfinished tuples and dead letters.", "Whoever holds one loses the claim."},
    footer = {
      "  linden cancel \"$id\"",
      "  linden cancel kind=format --before 7d --dry-run",
      "  linden cancel --all --state dead"
    })
final class CancelCommand extends BulkCommand {

  CancelCommand() {
    super("cancel", "cancelled", State.READY, State.DELAYED, State.CLAIMED, State.DEAD);
  }

  @Override
  long change(Space space, Filter filter) {
    return space.cancel(filter);
  }
}
