package dev.linden.cli.command;

import dev.linden.Space;
import dev.linden.Take;
import dev.linden.cli.output.Form;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = {
      "Claim ready tuples, and print a receipt for each.",
      "Settle each with done, fail or release before its lease ends."
    },
    footer = {
      "  linden take kind=review --wait 1m --as ada",
      "  receipt=$(linden take kind=review | jq -r .receipt)",
      "  linden take '[\"message\", null]' --consume"
    })
final class TakeCommand implements Action {

  @Mixin private final Wanted wanted = new Wanted();

  @Option(
      names = "--lease",
      paramLabel = "D",
      description = "How long the claim lasts. Default: the tuple's own, else 30m.")
  private @Nullable Duration lease;

  @Option(names = "--consume", description = "End the tuples at once, with no claim to settle.")
  private boolean consume;

  @Override
  public Status run(Cli cli) {
    Take take = (lease == null ? wanted.take() : wanted.take().lease(lease)).detached();
    try (Space space = take.waiting().isZero() ? cli.open() : cli.openOrCreate()) {
      long count =
          consume
              ? cli.listing(Form.consumed()).print(space.consume(take).stream())
              : cli.listing(Form.claims()).print(space.take(take).stream());
      return Status.ofFound(count, cli.terminal());
    }
  }
}
