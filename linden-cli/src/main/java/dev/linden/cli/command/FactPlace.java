package dev.linden.cli.command;

import dev.linden.Space;
import dev.linden.StoreException;
import dev.linden.facts.Facts;
import dev.linden.internal.client.HttpDesk;
import dev.linden.internal.client.HttpSpace;
import dev.linden.internal.desk.Desk;
import dev.linden.internal.desk.LocalDesk;
import dev.linden.internal.desk.OwnFacts;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where a command's streams are: with the space, or in a folder. */
final class FactPlace {
  @Option(
      names = "--folder",
      paramLabel = "DIR",
      description = "The streams are in this folder, and not with the space.")
  private @Nullable String folder;

  /** What a command has open. */
  record Opened(Facts facts, @Nullable Space space, Desk desk) implements AutoCloseable {

    static Opened on(Space space, String caller) {
      Facts facts = Facts.on(space);
      return new Opened(
          facts,
          space,
          space instanceof HttpSpace remote
              ? new HttpDesk(remote, facts)
              : new LocalDesk(new OwnFacts(facts, space, caller)));
    }

    @Override
    public void close() {
      try (Space last = space) {
        facts.close();
      }
    }
  }

  boolean isFolder() {
    return folder != null;
  }

  /** The place must exist. */
  Opened open(Cli cli) {
    if (folder != null && !Files.isDirectory(Path.of(folder))) {
      throw StoreException.lasting(
          "there is no folder " + folder + ": linden transact --folder makes one", null);
    }
    return folder == null ? Opened.on(cli.open(), cli.as()) : openOrCreate(cli);
  }

  Opened openOrCreate(Cli cli) {
    if (folder == null) {
      return Opened.on(cli.openOrCreate(), cli.as());
    }
    Facts facts = Facts.inFolder(Path.of(folder));
    return new Opened(facts, null, new LocalDesk(new OwnFacts(facts, null, cli.as())));
  }
}
