package dev.linden.cli.command;

import dev.linden.AccessException;
import dev.linden.Space;
import dev.linden.Step;
import dev.linden.Template;
import dev.linden.Watch;
import dev.linden.Watcher;
import dev.linden.cli.output.Form;
import dev.linden.cli.output.Listing;
import dev.linden.cli.output.Terminal;
import dev.linden.cli.output.Warnings;
import dev.linden.internal.json.Words;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    description = "Print steps as they happen, until Ctrl-C.",
    footer = {"  linden watch", "  linden watch kind=verify | jq 'select(.event == \"dead\")'"})
final class WatchCommand implements Action {

  @Parameters(paramLabel = "TEMPLATE", description = Wanted.TEMPLATE)
  private List<String> words = List.of();

  @Override
  public Status run(Cli cli) {
    Template template = Words.template(words);
    Listing<Step> listing = cli.listing(Form.steps());
    CompletableFuture<Status> ending = new CompletableFuture<>();
    Watcher watcher =
        new Watcher() {
          @Override
          public void on(Step step) {
            try {
              listing.print(Stream.of(step));
            } catch (Terminal.OutputException e) {
              ending.completeExceptionally(e);
            }
          }

          @Override
          public void refused(AccessException refusal) {
            ending.completeExceptionally(refusal);
          }

          @Override
          public void gap() {
            cli.terminal().say("some steps were missed here; audit has those that are still kept");
          }
        };
    try (Space space = cli.open();
        Watch watch = space.watch(template, watcher)) {
      Warnings.showOn(cli.terminal());
      cli.terminal().hint("watching; Ctrl-C stops");
      return ending.join();
    }
  }
}
