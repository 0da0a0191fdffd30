package dev.linden.internal.server.mcp;

import dev.linden.Space;
import dev.linden.facts.Facts;
import dev.linden.internal.desk.LocalDesk;
import dev.linden.internal.desk.OwnFacts;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import tools.jackson.databind.JsonNode;

/** A client of {@link Stdio}, over a pipe. */
final class Piped implements AutoCloseable {

  private final BlockingQueue<String> answers = new LinkedBlockingQueue<>();
  private final OutputStream input;
  private final CompletableFuture<Void> served;

  /** Whether its end of the output is closed. */
  volatile boolean deaf;

  Piped(Caller caller) {
    try {
      Pipe pipe = Pipe.open();
      input = Channels.newOutputStream(pipe.sink());
      served =
          CompletableFuture.runAsync(() -> serve(caller, pipe), task -> new Thread(task).start());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** One who has the store. Its facts never wait, so they have no thread to close. */
  static Caller owner(Space space) {
    return new Caller(
        space, new LocalDesk(new OwnFacts(Facts.on(space), space, "test")), "test", List.of());
  }

  private void serve(Caller caller, Pipe pipe) {
    try (InputStream in = Channels.newInputStream(pipe.source())) {
      new Stdio(caller, this::hear).serve(in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void hear(String line) {
    if (deaf) {
      throw new UncheckedIOException(new IOException("Broken pipe"));
    }
    answers.add(line);
  }

  void send(String line) throws IOException {
    input.write((line + "\n").getBytes(StandardCharsets.UTF_8));
  }

  JsonNode next() throws InterruptedException {
    return Messages.json(Objects.requireNonNull(answers.poll(1, TimeUnit.MINUTES), "no answer"));
  }

  boolean isSilent() {
    return answers.isEmpty();
  }

  JsonNode ask(String line) throws Exception {
    send(line);
    return next();
  }

  /** Arguments are written with single quotes. */
  String text(String tool, String arguments) throws Exception {
    return Messages.text(ask(Messages.call(1, tool, arguments.replace('\'', '"'))), false);
  }

  JsonNode call(String tool, String arguments) throws Exception {
    return Messages.json(text(tool, arguments));
  }

  String error(String tool, String arguments) throws Exception {
    return Messages.text(ask(Messages.call(1, tool, arguments.replace('\'', '"'))), true);
  }

  @Override
  public void close() throws IOException {
    input.close();
    served.join();
  }
}
