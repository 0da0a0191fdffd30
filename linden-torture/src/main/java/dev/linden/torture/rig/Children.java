package dev.linden.torture.rig;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Starts a run's processes. They end when it is closed, and the kernel ends them if this JVM dies
 * first, stopped ones included. Thread-safe.
 */
public final class Children implements AutoCloseable {

  static final boolean ROOT = "root".equals(System.getProperty("user.name"));
  static final String STAND_IN = "nobody";

  /** The kernel signals a child when the thread that started it ends, so one thread starts all. */
  private final ExecutorService parent = Executors.newSingleThreadExecutor();

  private final Set<Process> running = ConcurrentHashMap.newKeySet();

  public ProcessBuilder command(String... words) {
    return wrap(List.of("--pdeathsig=KILL"), words);
  }

  /** For a server, which refuses to run as root, and is to end by the signal that is named. */
  public ProcessBuilder unprivileged(String signal, String... words) {
    List<String> options = new ArrayList<>(List.of("--pdeathsig=" + signal));
    if (ROOT) {
      options.addAll(List.of("--reuid=" + STAND_IN, "--regid=65534", "--clear-groups"));
    }
    return wrap(options, words);
  }

  private static ProcessBuilder wrap(List<String> options, String... words) {
    ProcessBuilder command = new ProcessBuilder("setpriv").directory(new File("/"));
    command.command().addAll(options);
    command.command().addAll(List.of(words));
    return command;
  }

  public Process start(ProcessBuilder command) throws InterruptedException, ExecutionException {
    running.removeIf(process -> !process.isAlive());
    return parent
        .submit(
            () -> {
              Process process = command.start();
              running.add(process);
              return process;
            })
        .get();
  }

  /** Starts a command whose output is added to a file. */
  public Process start(ProcessBuilder command, Path log) throws Exception {
    return start(
        command
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile())));
  }

  /**
   * Runs a command to its end, and returns its output.
   *
   * @throws IOException with the output, if it fails
   */
  public String run(ProcessBuilder command) throws Exception {
    Process process = start(command.redirectErrorStream(true));
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    if (process.waitFor() != 0) {
      throw new IOException(String.join(" ", command.command()) + " failed: " + output.strip());
    }
    return output.strip();
  }

  /** Does nothing if the process has ended. */
  public void signal(Process process, String signal) throws Exception {
    if (process.isAlive()) {
      start(command("sh", "-c", "kill -s " + signal + " " + process.pid())).waitFor();
    }
  }

  public boolean isInstalled(String program) throws Exception {
    return start(command("sh", "-c", "command -v " + program)).waitFor() == 0;
  }

  @Override
  public void close() {
    parent.shutdown();
    running.forEach(process -> process.onExit().join());
  }
}
