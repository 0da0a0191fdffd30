package dev.linden.cli.command;

import java.io.IOException;

/** A command, whose fields picocli has filled. Add one in {@link Grammar}. */
interface Action {

  /**
   * Does it.
   *
   * @throws IllegalArgumentException if the input is bad, before the space is opened
   */
  Status run(Cli cli) throws IOException, InterruptedException;
}
