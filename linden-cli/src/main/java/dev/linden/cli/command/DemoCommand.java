package dev.linden.cli.command;

import dev.linden.cli.demo.Demo;
import java.io.IOException;
import picocli.CommandLine.Command;

@Command(
    description = {
      "Run an example pipeline, and show what happened.",
      "It uses a scratch SQLite file, and leaves nothing behind."
    },
    footer = "  linden demo")
final class DemoCommand implements Action {

  @Override
  public Status run(Cli cli) throws IOException, InterruptedException {
    Demo.run(cli.terminal());
    return Status.DONE;
  }
}
