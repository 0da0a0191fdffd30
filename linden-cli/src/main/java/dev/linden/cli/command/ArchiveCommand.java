package dev.linden.cli.command;

import dev.linden.Space;
import dev.linden.cli.output.SpaceForms;
import dev.linden.facts.Archive;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = {
      "Show or set whether finished work is kept as facts.",
      "Each time slot is added to the stream linden.archive just before the space forgets it. That stream answers the same queries as the space. What it holds cannot be erased."
    },
    footer = {"  linden archive on", "  linden archive on --data", "  linden archive off"})
final class ArchiveCommand implements Action {

  @Parameters(arity = "0..1", paramLabel = "on|off", description = "Off keeps what is archived.")
  private @Nullable String word;

  @Option(names = "--data", description = "Keep the tuples' data too.")
  private boolean data;

  @Override
  public Status run(Cli cli) {
    boolean on = "on".equals(word);
    if (!on && (data || !(word == null || word.equals("off")))) {
      throw new IllegalArgumentException(
          "give on, on --data or off, or nothing to see which it is");
    }
    try (Space space = on ? cli.openOrCreate() : cli.open()) {
      if (word != null) {
        (on ? (data ? Archive.WITH_DATA : Archive.WITHOUT_DATA) : Archive.OFF).set(space);
      }
      cli.listing(SpaceForms.archive()).print(Stream.of(Archive.of(space)));
    }
    return Status.DONE;
  }
}
