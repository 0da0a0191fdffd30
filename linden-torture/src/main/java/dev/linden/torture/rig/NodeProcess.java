package dev.linden.torture.rig;

import dev.linden.torture.history.Journal;
import dev.linden.torture.history.Note;
import dev.linden.torture.node.Status;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;

/** A running node. Thread-safe. */
public final class NodeProcess {

  private final int number;
  private final Setup setup;
  private final Process process;
  private final Children children;
  private volatile Status status = new Status(Status.Phase.STARTING, 0, 0);
  private volatile boolean doomed;

  NodeProcess(int number, Setup setup, Process process, Children children, Journal journal) {
    this.number = number;
    this.setup = setup;
    this.process = process;
    this.children = children;
    new Thread(() -> listen(journal), "node-" + number).start();
  }

  private void listen(Journal journal) {
    try (BufferedReader output = process.inputReader(StandardCharsets.UTF_8)) {
      output.lines().flatMap(line -> Status.parse(line).stream()).forEach(said -> status = said);
    } catch (IOException | UncheckedIOException killed) {
      // Its exit status says the rest.
    }
    int exit = process.onExit().join().exitValue();
    if (exit != 0 && !doomed) {
      journal.write(new Note.Exit(number, journal.now(), exit));
    }
  }

  public Setup setup() {
    return setup;
  }

  public Status status() {
    return status;
  }

  boolean isAlive() {
    return process.isAlive();
  }

  /** Waits until it has reached a phase, or has ended. */
  public void await(Status.Phase phase) throws Exception {
    Waiting.until(
        this + " to be " + phase, () -> status.phase().compareTo(phase) >= 0 || !isAlive());
  }

  public void signal(String signal) throws Exception {
    children.signal(process, signal);
  }

  void kill() {
    doomed = doomed || isAlive();
    process.destroyForcibly().onExit().join();
  }

  void drain() throws IOException {
    if (isAlive()) {
      process.getOutputStream().write('\n');
      process.getOutputStream().flush();
    }
  }

  void stop() throws IOException {
    process.getOutputStream().close();
  }

  @Override
  public String toString() {
    return "node " + number;
  }
}
