package dev.linden.internal.server.mcp;

import dev.linden.internal.json.Json;
import dev.linden.internal.value.Text;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.jackson3.JacksonMcpJsonMapper;
import io.modelcontextprotocol.json.schema.JsonSchemaValidator;
import io.modelcontextprotocol.modern.JsonRpc;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCMessage;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCNotification;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCRequest;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse;
import io.modelcontextprotocol.modern.McpException;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import io.modelcontextprotocol.modern.McpSchema.MetaKeys;
import io.modelcontextprotocol.modern.server.McpHeaders;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.json.JsonMapper;

/**
 * Hands each request to the SDK's server for its revision. Neither keeps a session. The transports
 * are Linden's own, since the SDK's each speak one revision, hold a thread while a tool waits, or
 * do not say whether an answer was delivered. Thread-safe.
 */
final class Protocol {

  static final String NAME = "linden";
  static final String VERSION =
      Objects.requireNonNullElse(Protocol.class.getPackage().getImplementationVersion(), "0");

  /** The most bytes in one message. */
  static final int LONGEST = 16 << 20;

  /** The SDK reads a message as a tree, which tiny values make many times as large as its text. */
  private static final int MOST_TOKENS = 1_000_000;

  /** {@link Arguments} checks more than a schema can, and says how to mend what it refuses. */
  static final JsonSchemaValidator UNCHECKED =
      (schema, value) -> JsonSchemaValidator.ValidationResponse.asValid("");

  private static final String ERRAND = "linden.errand";

  /** Made, with all of the SDK's classes, only when a client first needs it. */
  static final Protocol SHARED = new Protocol();

  private final McpJsonMapper mapper =
      new JacksonMcpJsonMapper(
          new JsonMapper(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder().maxTokenCount(MOST_TOKENS).build())
                  .build()));
  private final Toolbox tools = new Toolbox(mapper);
  private final ModernRevision modern = new ModernRevision(tools, mapper);
  private final EarlierRevisions earlier = new EarlierRevisions(tools, mapper);

  private Protocol() {}

  /** Throws {@link McpException} if the text is no message. */
  JSONRPCMessage parse(String text) {
    try {
      return JsonRpc.deserializeMessage(mapper, text);
    } catch (IOException e) {
      throw new McpException(
          ErrorCodes.PARSE_ERROR,
          e.getCause() instanceof JacksonException cause
              ? "not valid JSON: " + Text.cut(String.valueOf(cause.getOriginalMessage()), 200)
              : "not valid JSON");
    } catch (IllegalArgumentException e) {
      throw new McpException(
          ErrorCodes.INVALID_REQUEST,
          "not a JSON-RPC message: send one object with jsonrpc, method and id");
    }
  }

  String write(JSONRPCResponse response) {
    return Json.write(out -> out.writeRawValue(JsonMapper.shared().writeValueAsString(response)));
  }

  /** The revision that a request names for itself, as they do from 2026-07-28 on. */
  static Optional<String> revision(JSONRPCRequest request) {
    return request.params() instanceof Map<?, ?> params
            && params.get("_meta") instanceof Map<?, ?> meta
            && meta.get(MetaKeys.PROTOCOL_VERSION) instanceof String revision
        ? Optional.of(revision)
        : Optional.empty();
  }

  static boolean isModern(JSONRPCRequest request) {
    return revision(request).isPresent() || request.method().equals("server/discover");
  }

  /** The {@linkplain #key key} of the request that a message cancels, if it does. */
  static Optional<String> cancelled(JSONRPCMessage message) {
    return message instanceof JSONRPCNotification notification
            && notification.method().equals("notifications/cancelled")
            && notification.params() instanceof Map<?, ?> params
        ? Optional.ofNullable(params.get("requestId")).map(Protocol::key)
        : Optional.empty();
  }

  /** Tells requests apart: 1 is not "1". */
  static String key(Object id) {
    return (id instanceof String ? "\"" : "") + id;
  }

  /** Blocks for what the store can answer at once, and never for a wait. */
  CompletableFuture<JSONRPCResponse> answer(
      JSONRPCRequest request, boolean isModern, Errand errand) {
    McpTransportContext context =
        McpTransportContext.create(
            Map.of(ERRAND, errand, McpHeaders.TRANSPORT_CONTEXT_KEY, McpHeaders.NOT_MIRRORED));
    return (isModern ? modern.answer(context, request) : earlier.answer(context, request))
        .toFuture();
  }

  static Errand errand(McpTransportContext context) {
    return (Errand) Objects.requireNonNull(context.get(ERRAND));
  }
}
