package dev.linden.cli.work;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Ends a command and all that it started. */
final class Descendants {

  private static final Duration TO_CLEAN_UP = Duration.ofSeconds(2);

  private Descendants() {}

  /** SIGTERM first; SIGKILL once the command has exited or had its time. Cannot be interrupted. */
  static void end(Process command) {
    // The tree finds those that left the process group, and the group those that left the tree.
    List<ProcessHandle> tree = new ArrayList<>(List.of(command.toHandle()));
    if (command.isAlive()) {
      command.descendants().forEach(tree::add);
    }
    tree.forEach(ProcessHandle::destroy);
    command
        .toHandle()
        .onExit()
        .completeOnTimeout(command.toHandle(), TO_CLEAN_UP.toMillis(), TimeUnit.MILLISECONDS)
        .join();
    killGroup(command.pid());
    tree.forEach(ProcessHandle::destroyForcibly);
  }

  private static void killGroup(long leader) {
    try {
      new ProcessBuilder("/bin/sh", "-c", "kill -s KILL -- -" + leader).start().onExit().join();
    } catch (IOException ignored) {
      // The tree is ended all the same, and that needs no new process.
    }
  }
}
