package dev.linden.cli.command;

import dev.linden.Receipt;
import dev.linden.Settlement;
import dev.linden.Space;
import java.util.Locale;

/** A command that settles claims by their receipts. */
abstract class SettleCommand implements Action {

  static final String RECEIPT = "What take printed.";

  abstract Settlement settlement();

  @Override
  public final Status run(Cli cli) {
    Settlement settlement = settlement();
    try (Space space = cli.open()) {
      String result = space.settle(settlement).name().toLowerCase(Locale.ROOT);
      for (Receipt receipt : settlement.receipts()) {
        cli.print(
            receipt.tuple() + " " + result,
            "{\"id\":\"" + receipt.tuple() + "\",\"result\":\"" + result + "\"}");
      }
    }
    return Status.DONE;
  }
}
