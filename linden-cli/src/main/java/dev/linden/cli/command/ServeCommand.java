package dev.linden.cli.command;

import static dev.linden.cli.command.Usage.refuseIf;

import dev.linden.cli.output.Warnings;
import dev.linden.cli.work.Signals;
import dev.linden.internal.store.Place;
import dev.linden.server.Server;
import java.net.URI;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    description = {
      "Serve the spaces at --space: the HTTP API, MCP and the board, until Ctrl-C.",
      "The first start prints a sign-in link, and linden token makes more tokens. Any number of servers can share a store."
    },
    footer = {
      "  linden serve",
      "  linden serve --space postgres://app@db/jobs --listen 0.0.0.0:7420 \\",
      "    --tls-cert fullchain.pem --tls-key privkey.pem"
    })
final class ServeCommand implements Action {
  @Mixin private final Listening listening = new Listening();

  @Override
  public Status run(Cli cli) throws InterruptedException {
    refuseIf(
        cli.place().filter(place -> place.kind() == Place.Kind.SERVER).isPresent(),
        "a server needs a store, and not another server: give --space a file or a database");
    Warnings.showOn(cli.terminal());
    CountDownLatch stop = new CountDownLatch(1);
    try (Signals signals = new Signals(stop::countDown);
        Server server =
            listening.apply(Server.of(cli.linden()).name(cli.name()).owner(cli.as())).start()) {
      announce(cli, server);
      stop.await();
    }
    return Status.DONE;
  }

  /** The link goes to standard output alone, and never among the warnings. */
  private static void announce(Cli cli, Server server) {
    Optional<URI> link = server.signIn();
    if (cli.printsTables()) {
      cli.terminal().print("Serving at " + server.url());
      cli.terminal()
          .print(
              link.map(signIn -> "Sign in, as an admin for a week: " + signIn)
                  .orElse("For a token to sign in with: linden token --as NAME --grant admin"));
    } else {
      cli.terminal()
          .printJson(
              "{\"url\":\""
                  + server.url()
                  + link.map(signIn -> "\",\"signIn\":\"" + signIn).orElse("")
                  + "\"}");
    }
    cli.terminal().flush();
  }
}
