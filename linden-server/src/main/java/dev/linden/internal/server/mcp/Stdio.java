package dev.linden.internal.server.mcp;

import dev.linden.internal.thread.Threads;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCMessage;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCRequest;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse;
import io.modelcontextprotocol.modern.McpException;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import io.modelcontextprotocol.modern.McpStdio;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;

/**
 * Serves one client, a message to a line. Calls begin in the order that they came, and one that
 * waits holds up no other.
 */
public final class Stdio {

  /** Past this many unanswered calls, no more input is read. */
  private static final int MOST_OPEN = 256;

  private final Protocol protocol = Protocol.SHARED;
  private final Caller caller;
  private final Consumer<String> output;
  private final Map<String, Errand> open = new ConcurrentHashMap<>();
  private final Semaphore room = new Semaphore(MOST_OPEN);
  private final ExecutorService desk =
      Executors.newSingleThreadExecutor(Threads.daemons("linden-mcp"));

  /** The output writes and flushes one line, or throws {@link UncheckedIOException}. */
  public Stdio(Caller caller, Consumer<String> output) {
    this.caller = caller;
    this.output = output;
  }

  /** At the end of the input it ends the waits, answers what was asked, and returns. */
  public void serve(InputStream input) throws IOException {
    BufferedReader lines = new BufferedReader(new InputStreamReader(input, StandardCharsets.UTF_8));
    try {
      for (String line; (line = McpStdio.readLine(lines, Protocol.LONGEST)) != null; ) {
        if (!line.isBlank()) {
          receive(line);
        }
      }
    } finally {
      open.values().forEach(Errand::hurry);
      room.acquireUninterruptibly(MOST_OPEN);
      desk.shutdown();
    }
  }

  private void receive(String line) {
    JSONRPCMessage message;
    try {
      message = protocol.parse(line);
    } catch (McpException e) {
      send(JSONRPCResponse.error(null, e.error()));
      return;
    }
    Protocol.cancelled(message).map(open::get).ifPresent(Errand::abandon);
    if (message instanceof JSONRPCRequest request) {
      begin(request, new Errand(caller, line));
    }
  }

  private void begin(JSONRPCRequest request, Errand errand) {
    if (open.putIfAbsent(Protocol.key(request.id()), errand) != null) {
      McpException reused =
          new McpException(ErrorCodes.INVALID_REQUEST, "a request with this id is still open");
      send(JSONRPCResponse.error(request.id(), reused.error()));
      return;
    }
    room.acquireUninterruptibly();
    var unused =
        CompletableFuture.completedFuture(request)
            .thenComposeAsync(call -> protocol.answer(call, Protocol.isModern(call), errand), desk)
            .thenAccept(response -> deliver(request, response, errand))
            .whenComplete((sent, failure) -> room.release());
  }

  private void deliver(JSONRPCRequest request, JSONRPCResponse response, Errand errand) {
    open.remove(Protocol.key(request.id()));
    if (errand.isAbandoned() || !send(response)) {
      errand.abandon();
    }
  }

  private synchronized boolean send(JSONRPCResponse response) {
    try {
      output.accept(protocol.write(response));
      return true;
    } catch (UncheckedIOException e) {
      return false; // The client has gone, so its input is about to end too.
    }
  }
}
