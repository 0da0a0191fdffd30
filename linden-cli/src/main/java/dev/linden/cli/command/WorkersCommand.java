package dev.linden.cli.command;

import dev.linden.Space;
import dev.linden.cli.output.SpaceForms;
import picocli.CommandLine.Command;

@Command(
    description = {
      "List the live workers, on every node, by rank.",
      "One whose process is killed is listed for up to 10s more."
    },
    footer = {"  linden workers", "  linden workers | jq -r .name"})
final class WorkersCommand implements Action {

  @Override
  public Status run(Cli cli) {
    try (Space space = cli.open()) {
      cli.list(SpaceForms.workers(), space.workers(), "no worker is live");
    }
    return Status.DONE;
  }
}
