package dev.linden.cli.command;

import static dev.linden.cli.command.Usage.refuseIf;

import dev.linden.cli.output.Warnings;
import dev.linden.cli.work.Signals;
import dev.linden.internal.follow.Follower;
import dev.linden.internal.follow.Origin;
import dev.linden.internal.follow.Reporter;
import dev.linden.internal.store.Place;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = {
      "Keep copies of a server's streams in the space or a folder, until Ctrl-C.",
      "Every hash and signature is checked, and a tampered or forked history is refused. It goes on after any outage."
    },
    footer = {
      "  linden follow https://hq.example --token-file hq.token --prefix hq.",
      "  linden follow https://hq.example --stream prices --folder facts --once"
    })
final class FollowCommand implements Action {
  @Parameters(paramLabel = "URL", description = "The server.")
  private String url = "";

  @Mixin private final Followed followed = new Followed();

  @Option(
      names = "--once",
      description = "Copy what there is, and exit: with 4 if any could not be.")
  private boolean once;

  @Mixin private final FactPlace place = new FactPlace();

  @Override
  public Status run(Cli cli) throws InterruptedException {
    refuseIf(
        !place.isFolder() && cli.place().filter(at -> at.kind() == Place.Kind.SERVER).isPresent(),
        "copies are kept on a store: give --space a file or a database, or use linden serve --follow");
    Origin origin = followed.origin(cli, url, true);
    try (FactPlace.Opened opened = place.openOrCreate(cli);
        Follower follower = new Follower(opened.facts(), origin, new Progress(cli))) {
      if (once) {
        return follower.catchUp().isEmpty() ? Status.DONE : Status.STORE_FAILED;
      }
      Warnings.showOn(cli.terminal());
      CountDownLatch stop = new CountDownLatch(1);
      try (Signals signals = new Signals(stop::countDown)) {
        follower.start();
        cli.terminal().hint("following; Ctrl-C stops");
        stop.await();
      }
    }
    return Status.DONE;
  }

  private record Progress(Cli cli) implements Reporter {
    @Override
    public void copied(String copy, long t, long gained) {
      cli.print(
          "%s is at transaction %d, and has gained %d".formatted(copy, t, gained),
          "{\"stream\":\"" + copy + "\",\"t\":" + t + ",\"gained\":" + gained + "}");
      cli.terminal().flush();
    }

    @Override
    public void notice(String message) {
      cli.terminal().say(message);
    }
  }
}
