package dev.linden.cli.work;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linden.internal.value.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** One running command. Its three streams flow at once, so that none can block another. */
final class Run {

  static final int MAX_OUTPUT = 16 * Limits.MAX_BYTES;

  private static final int KEPT_ERRORS = 4_000;

  /** What any pipe holds, and so can be written with no thread of its own. */
  private static final int PIPE = 4_096;

  private static final Duration LINGER = Duration.ofSeconds(2);

  private static final ExecutorService STREAMS =
      Executors.newCachedThreadPool(
          task -> {
            Thread thread = new Thread(task, "linden-pipe");
            thread.setDaemon(true);
            return thread;
          });

  private final Process process;

  /**
   * How it ended.
   *
   * @param output longer than {@link #MAX_OUTPUT} if the command was ended for that
   * @param errors the end of standard error
   */
  @SuppressWarnings("ArrayRecordComponent") // Large, and never compared.
  record Ending(int status, byte[] output, String errors) {}

  Run(Process process) {
    this.process = process;
  }

  Ending finish(byte[] input) throws IOException, InterruptedException {
    Future<byte[]> output = STREAMS.submit(this::readOutput);
    Future<String> errors = STREAMS.submit(this::readErrors);
    if (input.length <= PIPE) {
      write(input);
    } else {
      STREAMS.execute(() -> write(input));
    }
    try {
      return new Ending(process.waitFor(), rest(output), rest(errors));
    } catch (InterruptedException e) {
      Descendants.end(process);
      throw e;
    } catch (ExecutionException e) {
      throw new IOException(e.getCause());
    }
  }

  /** After the exit, only something that the command left running can keep a stream open. */
  private <T> T rest(Future<T> stream) throws InterruptedException, ExecutionException {
    try {
      return stream.get(LINGER.toMillis(), TimeUnit.MILLISECONDS);
    } catch (TimeoutException e) {
      Descendants.end(process);
      return stream.get();
    }
  }

  private void write(byte[] input) {
    try (OutputStream in = process.getOutputStream()) {
      in.write(input);
    } catch (IOException ignored) {
      // A command need not read its input.
    }
  }

  private byte[] readOutput() throws IOException {
    try (InputStream out = process.getInputStream()) {
      byte[] output = out.readNBytes(MAX_OUTPUT + 1);
      if (output.length > MAX_OUTPUT) {
        Descendants.end(process);
      }
      return output;
    }
  }

  private String readErrors() throws IOException {
    try (InputStream err = process.getErrorStream()) {
      byte[] buffer = new byte[2 * KEPT_ERRORS];
      int length = err.readNBytes(buffer, 0, buffer.length);
      while (length == buffer.length) {
        System.arraycopy(buffer, KEPT_ERRORS, buffer, 0, KEPT_ERRORS);
        length = KEPT_ERRORS + err.readNBytes(buffer, KEPT_ERRORS, KEPT_ERRORS);
      }
      int kept = Math.min(length, KEPT_ERRORS);
      return new String(buffer, length - kept, kept, UTF_8).strip();
    }
  }
}
