package dev.linden.cli.command;

import dev.linden.Limit;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    description = {
      "Let no match be taken, on any node, until resume.",
      "Running jobs go on, puts are accepted, and other limits are kept."
    },
    footer = {"  linden pause kind=mail", "  linden pause --all"})
final class PauseCommand implements Action {

  @Mixin private final Scope scope = new Scope();

  @Override
  public Status run(Cli cli) {
    LimitCommand.set(cli, Limit.of(scope.template()).running(0));
    return Status.DONE;
  }
}
