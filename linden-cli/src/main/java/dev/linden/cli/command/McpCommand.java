package dev.linden.cli.command;

import dev.linden.Space;
import dev.linden.internal.engine.LocalSpace;
import dev.linden.internal.server.access.Keyring;
import dev.linden.internal.server.access.Label;
import dev.linden.internal.server.mcp.Caller;
import dev.linden.internal.server.mcp.Stdio;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import picocli.CommandLine.Command;

@Command(
    description = {
      "Serve the space to an LLM agent, by MCP on standard input and output.",
      "With LINDEN_TOKEN set, the agent has that token's name and grants, on a file too. Without one it may do all that the tools can."
    },
    footer = {
      "  linden mcp --space /var/lib/jobs.db --as drafter",
      "  LINDEN_TOKEN=… linden mcp --space https://linden.example.com"
    })
final class McpCommand implements Action {

  @Override
  public Status run(Cli cli) throws IOException {
    String token = cli.token().orElse(null);
    Space space = token == null ? cli.openOrCreate() : cli.open();
    try (FactPlace.Opened opened = FactPlace.Opened.on(space, cli.as())) {
      if (token == null) {
        serve(cli, new Caller(space, opened.desk(), cli.as(), List.of()));
      } else if (space instanceof LocalSpace) {
        try (Keyring keyring = new Keyring(space, cli.name())) {
          serve(cli, Caller.of(keyring.admit(token), opened.facts()));
        }
      } else {
        Label label = Label.of(token);
        serve(cli, new Caller(space, opened.desk(), label.name(), label.grants()));
      }
    }
    return Status.DONE;
  }

  private static void serve(Cli cli, Caller caller) throws IOException {
    cli.terminal().hint("waiting for an MCP client on standard input: see docs/agents.md");
    Consumer<String> output =
        line -> {
          cli.terminal().print(line);
          cli.terminal().flush();
        };
    new Stdio(caller, output).serve(cli.terminal().in());
  }
}
